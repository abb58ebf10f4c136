// Colours are linear, with the primaries of sRGB, unless a name says otherwise.
#pragma once

#include "glimmer/math/vector.h"

namespace glimmer {

struct alignas(4) Rgba8 {
  uint8_t r = 0;
  uint8_t g = 0;
  uint8_t b = 0;
  uint8_t a = 255;

  bool operator==(const Rgba8&) const = default;
};

GLIMMER_HD float luminance(Vec3 color) { return dot(color, Vec3(0.2126f, 0.7152f, 0.0722f)); }

GLIMMER_HD float srgb_to_linear(float encoded) {
  return encoded <= 0.04045f ? encoded / 12.92f : std::pow((encoded + 0.055f) / 1.055f, 2.4f);
}

GLIMMER_HD float linear_to_srgb(float linear) {
  return linear <= 0.0031308f ? linear * 12.92f : 1.055f * std::pow(linear, 1.0f / 2.4f) - 0.055f;
}

GLIMMER_HD Vec3 srgb_to_linear(Vec3 encoded) {
  return {srgb_to_linear(encoded.x), srgb_to_linear(encoded.y), srgb_to_linear(encoded.z)};
}

GLIMMER_HD Vec3 linear_to_srgb(Vec3 linear) {
  return {linear_to_srgb(linear.x), linear_to_srgb(linear.y), linear_to_srgb(linear.z)};
}

/// Rounds a value in [0, 1] to the nearest of 256 levels.
GLIMMER_HD uint8_t to_byte(float value) { return static_cast<uint8_t>(std::rint(saturate(value) * 255.0f)); }

}  // namespace glimmer
