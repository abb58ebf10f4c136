#pragma once

#include <optional>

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

/// How paths find the light of emitters and of the environment. All three converge to the same picture.
enum class LightSearch : uint8_t {
  Both,        ///< Each of the two below where it is better: multiple importance sampling.
  ByLight,     ///< By aiming at it, wherever a surface is not a mirror.
  ByMaterial,  ///< By scattering until they run into it.
};

enum class Integrator : uint8_t {
  Auto,   ///< Adds guiding, photons and adaptive sampling, each where it pays.
  Plain,  ///< Paths from the camera alone. It learns nothing.
};

/// How often a path may scatter.
struct BounceLimits {
  uint32_t opaque;  ///< Not counting the bounces at surfaces that let light through.
  uint32_t total;
};

/// What decides each sample's value. Changing it discards the samples so far.
struct PathSettings {
  static constexpr uint32_t kDefaultDepth = 8;
  /// A glass of water takes six bounces to see through, and far more where light is trapped in its wall.
  static constexpr uint32_t kClearBounces = 24;

  /// Bounces: 0 shows only what emits, 1 adds direct light. Without it, a path has kDefaultDepth, and clear
  /// surfaces have a budget of their own.
  std::optional<uint32_t> max_depth;
  uint32_t seed = 0;
  PixelFilter filter;
  LightPicking light_picking = LightPicking::ByTree;
  LightSearch light_search = LightSearch::Both;
  /// Light crosses smooth solid glass unbent on its way to a surface, as if the glass were a flat pane.
  bool solid_panes = false;
  float clamp = 0.0f;  ///< Unless zero, the most that one find of indirect light may add to a sample.
  Integrator integrator = Integrator::Auto;

  bool operator==(const PathSettings&) const = default;

  BounceLimits bounce_limits() const {
    return max_depth ? BounceLimits{*max_depth, *max_depth}
                     : BounceLimits{kDefaultDepth, kDefaultDepth + kClearBounces};
  }
};

enum class ToneMap : uint8_t {
  Srgb,     ///< No curve: whatever exceeds 1 clips.
  Neutral,  ///< Khronos PBR Neutral: true base colours, soft highlights.
  Aces,     ///< A filmic curve with more contrast.
  Agx,      ///< A gentle filmic curve, on which bright colours fade to white without changing hue.
};

/// What the picture shows.
enum class View : uint8_t { Light, Albedo, Normal, Depth, Id, Cost };

/// How the built-in denoiser weighs a pixel's neighbours.
enum class DenoiseFilter : uint8_t {
  Auto,  ///< Learned on a GPU with tensor cores, and otherwise Analytic.
  Analytic,
  Learned,  ///< It is slow without tensor cores.
};

/// How radiance becomes a picture. Changing it keeps the samples.
struct DisplaySettings {
  static constexpr float kLowestTemperature = 2000.0f;
  static constexpr float kNeutralTemperature = 6500.0f;
  static constexpr float kHighestTemperature = 15000.0f;

  float exposure = 0.0f;  ///< In stops.
  ToneMap tone_map = ToneMap::Neutral;
  bool auto_exposure = false;               ///< Meters the picture; `exposure` is then added to the reading.
  float temperature = kNeutralTemperature;  ///< Of the light that is to look white, in kelvin.
  float tint = 0.0f;                        ///< From -1, which makes the picture greener, to 1, more magenta.
  View view = View::Light;
  bool denoise = true;  ///< In a window. For files, see OutputSettings.
  DenoiseFilter denoise_filter = DenoiseFilter::Auto;
  /// Meters the picture only while the camera is indoors, and then only brightens it.
  bool brighten_interiors = false;
  float contrast = 0.0f;  ///< From -1 to 1, about middle grey.
  float bloom = 0.0f;     ///< The share of the light above white that glows around its place.
  float vignette = 0.0f;  ///< The share by which the corners darken.

  bool operator==(const DisplaySettings&) const = default;

  bool is_metered() const { return auto_exposure || brighten_interiors; }
};

enum class StillDenoiser : uint8_t {
  None,
  Best,  ///< Open Image Denoise if it is installed, or else the built-in one.
  BuiltIn,
};

struct OutputSettings {
  ImageSize size{1280, 720};  ///< Of a rendered file. The viewer renders at the size of its window.
  uint32_t samples = 256;     ///< For each pixel, on average, at which the image is finished.
  StillDenoiser denoiser = StillDenoiser::None;
  bool layers = false;  ///< An EXR file also gets the albedo, normal, depth, id and cost.
  /// The number of the first sample. Renders of ranges that do not overlap can be averaged.
  uint32_t first_sample = 0;
  /// Unless it is zero, the image is finished sooner if its relative error falls to this level.
  float noise = 0.0f;
  Region region;  ///< The part of the picture that a file is to hold. It takes effect in crop_to_region().
  Region crop;    ///< The part of the camera's view that `size` covers.

  bool operator==(const OutputSettings&) const = default;
};

/// The output whose pixels are just those of `output`'s region.
inline OutputSettings crop_to_region(OutputSettings output) {
  if (output.region == Region{}) return output;
  const Vec2 whole(output.size.width, output.size.height);
  const Vec2 lower = glm::clamp(glm::round(output.region.lower * whole), Vec2(0.0f), whole - 1.0f);
  const Vec2 upper = glm::clamp(glm::round(output.region.upper * whole), lower + 1.0f, whole);
  output.size = {static_cast<uint32_t>(upper.x - lower.x), static_cast<uint32_t>(upper.y - lower.y)};
  output.crop = {lower / whole, upper / whole};
  output.region = {};
  return output;
}

}  // namespace glimmer
