#pragma once

#include "glimmer/math/image.h"

namespace glimmer {

inline constexpr uint32_t kMaxImageSide = 32768;
inline constexpr uint32_t kMaxDepth = 1024;
inline constexpr uint32_t kMaxSamples = 1u << 24;

enum class FilterKind : uint8_t { Box, Tent, Gaussian };

/// How a pixel weighs the light around its centre. Lengths are in pixels.
struct PixelFilter {
  FilterKind kind = FilterKind::Tent;
  float radius = 1.0f;
  float sigma = 0.5f;  ///< Gaussian only.

  bool operator==(const PixelFilter&) const = default;
};

/// How a point that is being lit chooses among emitters, point lights and spots. Only the noise differs.
enum class LightPicking : uint8_t {
  ByTree,   ///< By how much each is likely to give to that point.
  ByPower,  ///< By how much each gives off in all.
};

/// What decides each sample's value. Changing it discards the samples so far.
struct PathSettings {
  uint32_t max_depth = 8;  ///< Bounces: 0 shows only what emits, 1 adds direct light.
  uint32_t seed = 0;
  PixelFilter filter;
  LightPicking light_picking = LightPicking::ByTree;

  bool operator==(const PathSettings&) const = default;
};

enum class ToneMap : uint8_t {
  Srgb,     ///< No curve: whatever exceeds 1 clips.
  Neutral,  ///< Khronos PBR Neutral: true base colours, soft highlights.
  Aces,     ///< A filmic curve with more contrast.
};

/// How radiance becomes a picture. Changing it keeps the samples.
struct DisplaySettings {
  float exposure = 0.0f;  ///< In stops.
  ToneMap tone_map = ToneMap::Neutral;

  bool operator==(const DisplaySettings&) const = default;
};

struct OutputSettings {
  ImageSize size{1280, 720};  ///< Of a rendered file. The viewer renders at the size of its window.
  uint32_t samples = 256;     ///< For each pixel, at which the image is finished.

  bool operator==(const OutputSettings&) const = default;
};

}  // namespace glimmer
