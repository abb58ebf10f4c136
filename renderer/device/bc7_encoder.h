// Compresses 4 by 4 texels to 16 bytes, in mode 6 of BC7: one line through RGBA, and 16 places along it.
// Khronos's Data Format Specification defines it.
#pragma once

#include <array>

#include "glimmer/math/color.h"

namespace glimmer {

struct alignas(16) Bc7Block {
  uint64_t low;
  uint64_t high;
};

namespace bc7 {

/// Each channel runs from 0 to 255.
using Texels = std::array<Vec4, 16>;

struct Line {
  Vec4 start;
  Vec4 end;
};

/// Along the principal axis, which power iteration finds from the direction of the outermost texel.
GLIMMER_HD Line fit_line(const Texels& texels) {
  Vec4 mean(0.0f);
  for (const Vec4& texel : texels) mean += texel / 16.0f;
  Vec4 axis(0.0f);
  for (const Vec4& texel : texels) {
    if (dot(texel - mean, texel - mean) > dot(axis, axis)) axis = texel - mean;
  }
  if (axis == Vec4(0.0f)) return {mean, mean};
  for (int round = 0; round < 4; ++round) {
    Vec4 next(0.0f);
    for (const Vec4& texel : texels) next += dot(texel - mean, axis) * (texel - mean);
    axis = next / std::sqrt(dot(next, next));
  }
  float lowest = 0.0f;
  float highest = 0.0f;
  for (const Vec4& texel : texels) {
    lowest = min(lowest, dot(texel - mean, axis));
    highest = max(highest, dot(texel - mean, axis));
  }
  return {mean + lowest * axis, mean + highest * axis};
}

/// An end's four channels share their lowest bit. What is wholly opaque or clear must stay so.
GLIMMER_HD Vec4 quantize_end(Vec4 end) {
  const Vec4 even = 2.0f * glm::clamp(floor(0.5f * end + 0.5f), 0.0f, 127.0f);
  const Vec4 odd = 2.0f * glm::clamp(floor(0.5f * end), 0.0f, 127.0f) + 1.0f;
  if (end.w > 254.5f) return odd;
  if (end.w < 0.5f) return even;
  return dot(odd - end, odd - end) < dot(even - end, even - end) ? odd : even;
}

}  // namespace bc7

GLIMMER_HD Bc7Block encode_bc7(const bc7::Texels& texels) {
  const bc7::Line fitted = bc7::fit_line(texels);
  const bc7::Line line{bc7::quantize_end(fitted.start), bc7::quantize_end(fitted.end)};
  const Vec4 span = line.end - line.start;
  const auto place_of = [&](const Vec4& texel) {
    return static_cast<uint64_t>(
        std::rint(15.0f * saturate(dot(texel - line.start, span) / max(dot(span, span), 1.0f))));
  };
  uint64_t places = 0;
  for (int texel = 0; texel < 16; ++texel) places |= place_of(texels[texel]) << 4 * texel;

  // The first texel's place has no highest bit, so the line is reversed if it would need one.
  const bool is_reversed = (places & 8) != 0;
  if (is_reversed) places = ~places;
  const glm::uvec4 start(is_reversed ? line.end : line.start);
  const glm::uvec4 end(is_reversed ? line.start : line.end);
  uint64_t low = 1 << 6 | uint64_t{start.x & 1} << 63;
  for (int channel = 0; channel < 4; ++channel)
    low |= uint64_t{start[channel] >> 1 | end[channel] >> 1 << 7} << (7 + 14 * channel);
  return {low, (end.x & 1) | (places & 7) << 1 | (places & ~uint64_t{15})};
}

}  // namespace glimmer
