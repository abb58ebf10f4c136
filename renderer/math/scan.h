// Point clouds and Gaussian splats, as the host and kernels both see them.
#pragma once

#include <span>

#include "glimmer/math/color.h"
#include "glimmer/math/gaussian.h"
#include "glimmer/math/harmonics.h"
#include "glimmer/math/image.h"
#include "glimmer/math/rainbow.h"
#include "glimmer/math/shapes/sphere.h"

namespace glimmer {

struct alignas(8) PointAttributes {
  Rgba8 color{255, 255, 255, 255};  ///< In sRGB.
  uint16_t intensity = 0;           ///< The cloud's usual values are spread over the whole range.
  uint16_t category = 0;            ///< Its class, as LAS numbers them.
};

enum class PointColors : uint8_t {
  Auto,  ///< The first of the next two that the cloud has.
  Rgb,
  Intensity,
  Height,
  Class,
  None,
};

/// Where the points or the splats are.
struct ScanView {
  std::span<const Sphere>
      points;  ///< For splats, a ball that stands in for each where its shape does not matter.
  const Gaussian* gaussians = nullptr;  ///< It is null unless they are splats.
  const uint32_t* cut = nullptr;        ///< A bit for each that a section has removed. It may be null.
  float radius_scale = 1.0f;

  GLIMMER_HD bool empty() const { return points.empty(); }
  GLIMMER_HD bool is_cut(uint32_t index) const { return cut && (cut[index / 32] >> index % 32 & 1) != 0; }
  GLIMMER_HD Sphere sphere(uint32_t index) const {
    return {points[index].center, radius_scale * points[index].radius};
  }

  /// It is empty for one that is never drawn.
  GLIMMER_HD Bounds bounds(uint32_t index) const {
    if (is_cut(index) || !is_finite(points[index].center)) return {};
    return gaussians ? gaussians[index].bounds(points[index].center) : sphere(index).bounds();
  }
};

/// In sRGB. Ground is brown, plants are green, buildings red, water blue, and noise magenta.
GLIMMER_HD Vec3 class_color(uint32_t category) {
  constexpr std::array<uint32_t, 19> kColors{
      0xB0B0B0, 0xB0B0B0, 0xA5793F, 0xA6D96A, 0x4DAF4A, 0x1B7837, 0xD6452F, 0xFF00FF, 0xFFD92F, 0x2C7FD8,
      0x6A3D9A, 0x505050, 0xE5E59A, 0xFFB347, 0xFF8C00, 0x00BCBC, 0x8DD3C7, 0x8C8CD9, 0xFF00FF};
  if (category >= kColors.size()) return rainbow(glm::fract(0.618034f * static_cast<float>(category)));
  return Vec3(kColors[category] >> 16, kColors[category] >> 8 & 0xFF, kColors[category] & 0xFF) / 255.0f;
}

/// What colours they have.
struct ScanColors {
  const PointAttributes* attributes = nullptr;
  PointColors source = PointColors::None;  ///< It is never Auto, nor one that lacks its attributes.
  Bounds core;                             ///< Heights run from its bottom to its top.
  const HalfPair* harmonics = nullptr;
  uint32_t degree = 0;

  /// Linear, with opacity. `upward` is the world's y in the cloud's space.
  GLIMMER_HD Vec4 of_point(uint32_t index, Vec3 center, Vec3 upward) const {
    if (source == PointColors::None) return Vec4(1.0f);
    if (source == PointColors::Height) {
      const float span = max(dot(magnitudes(upward), core.size()), 1e-30f);
      return {srgb_to_linear(rainbow(saturate(0.5f + dot(upward, center - core.center()) / span))), 1.0f};
    }
    const auto [color, intensity, category] = attributes[index];
    if (source == PointColors::Intensity)
      return {Vec3(0.06f + 0.84f / 65535.0f * intensity), color.a / 255.0f};
    const Vec3 encoded =
        source == PointColors::Rgb ? Vec3(color.r, color.g, color.b) / 255.0f : class_color(category);
    return {srgb_to_linear(encoded), color.a / 255.0f};
  }

  /// The linear radiance that a ray along `direction`, of unit length, finds.
  GLIMMER_HD Vec3 of_splat(uint32_t index, Vec3 direction) const {
    constexpr float kBrightest = 2.0f;  // Training leaves a few wild colours, which a screen would clip.
    const Vec3 encoded =
        0.5f + sum_harmonics(harmonics + size_t{index} * harmonic_pairs(degree), degree, direction);
    return srgb_to_linear(min(max(encoded, Vec3(0.0f)), Vec3(kBrightest)));
  }
};

}  // namespace glimmer
