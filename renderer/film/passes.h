// The pixels of the film's passes, and how each takes in a sample.
#pragma once

#include <array>
#include <cmath>
#include <span>

#include "glimmer/device/atomic.h"
#include "glimmer/math/color.h"

namespace glimmer {

struct alignas(16) LightPixel {
  /// Anything brighter counts as this much when it is squared, so that sums of squares stay finite.
  static constexpr float kBrightestSquared = 1e12f;

  glm::dvec3 sum;    ///< A float sum would drift by 0.1% over a million samples.
  uint32_t samples;  ///< Its weight, which is their number unless it has been reweighed.
  float squares;     ///< The sum of the squared luminances, from which the noise is judged.

  GLIMMER_HD Vec3 mean() const { return samples > 0 ? Vec3(sum) / static_cast<float>(samples) : Vec3(0.0f); }

  /// An estimate of the variance of the sum's luminance.
  GLIMMER_HD float variance_of_sum() const {
    return max(squares - static_cast<float>(samples) * square(luminance(mean())), 0.0f);
  }

  /// The same for one sample's.
  GLIMMER_HD float sample_variance() const {
    return variance_of_sum() / static_cast<float>(max(samples, 1u));
  }

  /// Makes what it has count as this many of the samples to come. The mean and its variance stay the same.
  GLIMMER_HD void reweigh(uint32_t weight) {
    const double factor = static_cast<double>(weight) / samples;
    const float brightness = min(luminance(mean()), kBrightestSquared);
    squares = square(static_cast<float>(factor)) * variance_of_sum() +
              static_cast<float>(weight) * square(brightness);
    sum *= factor;
    samples = weight;
  }
};

/// Light that any path may add to any pixel. It is summed in fixed point, since integers add up to the same
/// in any order.
struct SplatPixel {
  static constexpr double kUnitsInOne = 0x1p28;
  static constexpr float kBrightest = 1e9f;

  std::array<uint64_t, 3> sum;

  /// Any thread may call it. What is negative or NaN counts as zero.
  GLIMMER_HD void add(Vec3 light) {
    GLIMMER_UNROLL
    for (int channel = 0; channel < 3; ++channel) {
      const double units = std::rint(min(max(light[channel], 0.0f), kBrightest) * kUnitsInOne);
      if (units > 0.0) atomic_add(sum[channel], static_cast<uint64_t>(units));
    }
  }

  GLIMMER_HD glm::dvec3 total() const { return glm::dvec3(sum[0], sum[1], sum[2]) / kUnitsInOne; }
};

/// Reads the light pass with the splats added to it.
struct LightView {
  std::span<const LightPixel> pixels;
  std::span<const SplatPixel> splats;  ///< May be empty.

  GLIMMER_HD LightPixel operator[](size_t index) const {
    LightPixel pixel = pixels[index];
    if (!splats.empty()) pixel.sum += splats[index].total();
    return pixel;
  }
};

/// Two shares of a pixel's light, as means over its samples. The rest is indirect.
struct LightPartsPixel {
  Vec3 emission{0.0f};  ///< It has at most passed through smooth glass.
  Vec3 direct{0.0f};    ///< It has been reflected, but by no more than one rough surface.

  GLIMMER_HD void add(const LightPartsPixel& sample, uint32_t count) {
    const float weight = 1.0f / static_cast<float>(count);
    emission += weight * (sample.emission - emission);
    direct += weight * (sample.direct - direct);
  }
};

/// What a pixel sees of the backdrop, as means over its samples. A running mean of ones is exactly one, and a
/// ground that nothing shadows has `lit` exactly equal to `unshadowed`, so the backdrop keeps its exact
/// colour.
struct BackdropPixel {
  Vec3 open{0.0f};         ///< The share of the pixel that sees past the scene and the ground.
  Vec3 ground{0.0f};       ///< The share that sees the ground.
  Vec3 environment{0.0f};  ///< The light that both would get from the environment.
  Vec3 unshadowed{0.0f};   ///< The ground's irradiance if the scene were absent.
  Vec3 lit{0.0f};          ///< Its irradiance as it is.

  /// `count` includes the new sample, here and in the other passes.
  GLIMMER_HD void add(const BackdropPixel& sample, uint32_t count) {
    const float weight = 1.0f / static_cast<float>(count);
    open += weight * (sample.open - open);
    ground += weight * (sample.ground - ground);
    environment += weight * (sample.environment - environment);
    unshadowed += weight * (sample.unshadowed - unshadowed);
    lit += weight * (sample.lit - lit);
  }

  /// How much of the background shows, shadows included.
  GLIMMER_HD Vec3 share() const {
    const Vec3 shadow = (unshadowed - lit) / max(unshadowed, Vec3(1e-30f));
    return open + ground * (1.0f - shadow);
  }

  GLIMMER_HD Vec3 environment_color() const { return environment / max(open + ground, Vec3(1e-30f)); }
};

/// The AOV passes stop at this many samples, since more would not make their edges look any smoother.
inline constexpr uint32_t kMostAovSamples = 64;

/// What guides a denoiser: the surface that a pixel shows in mirrors and through smooth glass.
///
/// In a flat mirror, its position, normal and motion are those of its image.
///
/// A sample is complete if its path got that far. One that glass reflected, or that ended on the way, would
/// only put noise into the guide, so it counts only while the pixel has no other.
struct alignas(16) GuidePixel {
  Vec3 albedo{0.0f};
  float backdrop = 0.0f;  ///< The share that sees a backdrop which is kept apart.
  Vec3 emission{0.0f};    ///< Light that reaches the camera without a bounce, and so has no noise to remove.
  uint8_t complete = 0;
  uint8_t hits = 0;  ///< The samples that met a surface. Its normal and position are means over these.
  bool is_distorted : 1 = false;  ///< It is seen by way of a curved surface, and has its distance and motion.
  bool is_splat : 1 = false;      ///< Its colour is in the light, and not in the albedo.
  bool is_edited = false;         ///< A material on the way has changed since the frame before.
  Vec3 normal{0.0f};              ///< Shorter than 1 where they differ.
  float diffuse = 0.0f;           ///< 1 if it looks the same from every side, and 0 for a mirror.
  Vec3 position{0.0f};
  float spread = 0.0f;  ///< The variance of the position.
  Vec3 motion{0.0f};  ///< To where it was in the frame before. This and the distance are the first sample's.
  float distance = kInfinity;  ///< Along the camera's ray, to where it seems to lie.

  bool operator==(const GuidePixel&) const = default;

  GLIMMER_HD void add(const GuidePixel& sample, uint32_t count) {
    emission += (1.0f / static_cast<float>(count)) * (sample.emission - emission);
    if (complete == 0) {
      take_surface(sample);
      complete = sample.complete;
    } else if (sample.complete > 0) {
      blend_surface(sample);
    }
  }

  /// What the light is scaled by. A little is added, since even a black surface reflects something.
  GLIMMER_HD Vec3 modulation() const { return albedo + 0.003f; }
  GLIMMER_HD Vec3 demodulate(Vec3 color) const { return (color - emission) / modulation(); }
  GLIMMER_HD Vec3 modulate(Vec3 light) const { return light * modulation() + emission; }

  GLIMMER_HD void take_surface(const GuidePixel& other) {
    albedo = other.albedo;
    backdrop = other.backdrop;
    hits = other.hits;
    normal = other.normal;
    diffuse = other.diffuse;
    position = other.position;
    spread = other.spread;
    is_distorted = other.is_distorted;
    is_splat = other.is_splat;
    is_edited = other.is_edited;
    motion = other.motion;
    distance = other.distance;
  }

 private:
  GLIMMER_HD void blend_surface(const GuidePixel& sample) {
    const float of_all = 1.0f / static_cast<float>(++complete);
    albedo += of_all * (sample.albedo - albedo);
    backdrop += of_all * (sample.backdrop - backdrop);
    if (sample.hits == 0) return;
    const float of_hits = 1.0f / static_cast<float>(++hits);
    normal += of_hits * (sample.normal - normal);
    diffuse += of_hits * (sample.diffuse - diffuse);
    const Vec3 offset = sample.position - position;
    position += of_hits * offset;
    spread = (1.0f - of_hits) * (spread + of_hits * length_squared(offset)) + of_hits * sample.spread;
  }
};

/// The first surface in a pixel, whatever it is made of.
struct alignas(16) SurfacePixel {
  Vec3 albedo{0.0f};
  uint32_t hits = 0;  ///< The samples that met one. The normal is a mean over these alone.
  Vec3 normal{0.0f};
  float unused = 0.0f;

  GLIMMER_HD void add(const SurfacePixel& sample, uint32_t count) {
    albedo += (1.0f / static_cast<float>(count)) * (sample.albedo - albedo);
    if (sample.hits > 0) normal += (1.0f / static_cast<float>(++hits)) * (sample.normal - normal);
  }
};

/// What the ray through a pixel's centre meets. A mean of these would have no meaning.
struct CenterPixel {
  float depth = kInfinity;  ///< Along the view direction.
  uint32_t instance = kNone;
  uint32_t tests = 0;       ///< Of the tree's nodes and leaves, if they were counted.
  uint32_t medium = kNone;  ///< An instance that it sees at all, however faintly.

  GLIMMER_HD void add(const CenterPixel& sample, uint32_t /*count*/) { *this = sample; }
};

}  // namespace glimmer
