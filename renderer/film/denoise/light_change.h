// Where an edit has changed the light, after Schied et al., "Gradient Estimation for Real-Time Adaptive
// Temporal Filtering" (2018).
//
// A small picture is rendered before the edit and after it, with the same random numbers. A path that the
// edit has not touched gives the same light in both, so the difference has none of their noise.
#pragma once

#include <optional>

#include "glimmer/film/film.h"

namespace glimmer {

struct LightChange {
  Vec3 gain{1.0f};          ///< If the light here has merely been scaled, the factor.
  float rest = 0.0f;        ///< The change that this does not explain, relative to the new light.
  float recoloring = 0.0f;  ///< How much the albedo or the emission around here has changed, from 0 to 1.

  /// How many samples the old light is still worth. The more that it is wrong, the sooner it must be
  /// outweighed.
  GLIMMER_HD float most_samples() const {
    constexpr float kToleratedLag = 0.06f;
    return kToleratedLag / max(rest, 1e-6f);
  }
};

/// The changes over the picture of the frame before.
struct LightChanges {
  ImageSize size;
  const LightChange* pixels = nullptr;  ///< Null if there has been no edit.

  GLIMMER_HD LightChange at(Vec2 point) const {
    return pixels ? pixels[pixel_under(size, point)] : LightChange{};
  }
};

/// The two films have the same size, and one sample of the light and of the guides.
Buffer<LightChange> measure_light_change(const Device& device, const Film& before, const Film& after);

namespace kernels {

/// A pixel's light with the albedo divided out. It is zero in both if the edit has put another surface there.
struct LightPair {
  Vec3 before{0.0f};
  Vec3 after{0.0f};
  float recoloring = 0.0f;
};

/// Sums over some pixels of what their gains leave unexplained.
struct ChangeSums {
  Vec3 difference{0.0f};
  float squares = 0.0f;
  float light = 0.0f;
};

/// Calls visit(index) for the pixels that are up to `radius` steps away.
template <class Visit>
GLIMMER_HD void for_each_around(ImageSize size, uint32_t index, int radius, int step, Visit visit) {
  const glm::ivec2 center(index % size.width, index / size.width);
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      const glm::uvec2 tap(center + step * glm::ivec2(x, y));
      if (tap.x < size.width && tap.y < size.height) visit(tap.y * size.width + tap.x);
    }
  }
}

struct PairLight {
  std::array<std::span<const LightPixel>, 2> light;
  std::array<std::span<const GuidePixel>, 2> guides;
  std::span<LightPair> pairs;

  GLIMMER_HD void operator()(uint32_t index) const {
    const GuidePixel before = guides[0][index];
    const GuidePixel after = guides[1][index];
    const bool is_same_surface = before.hits > 0 && after.hits > 0 &&
                                 distance(before.normal, after.normal) < 0.01f &&
                                 distance(before.position, after.position) <= 1e-4f * before.distance;
    const LightPair pair{
        before.demodulate(light[0][index].mean()), after.demodulate(light[1][index].mean()),
        max(difference(before.albedo, after.albedo), difference(before.emission, after.emission))};
    pairs[index] = is_same_surface && sum(pair.before + pair.after) < 1e15f ? pair : LightPair{};
  }

  GLIMMER_HD static float difference(Vec3 a, Vec3 b) {
    return max_component(magnitudes(a - b)) / (max_component(glm::max(a, b)) + 1e-20f);
  }
};

struct FindGains {
  static constexpr int kRadius = 3;
  static constexpr int kRadiusInTheDark = 8;
  static constexpr int kFewestPaths = 4;
  static constexpr float kMostUnexplained = 0.01f;  ///< Of the squared differences.
  static constexpr float kLargestGain =
      4.0f;  ///< Beyond it, faint sources that no path has found may matter.

  ImageSize size;
  std::span<const LightPair> pairs;
  std::span<LightChange> changes;
  std::span<ChangeSums> sums;

  GLIMMER_HD void operator()(uint32_t index) const {
    std::optional<Vec3> found = gain_around(index, kRadius);
    if (!found) found = gain_around(index, kRadiusInTheDark);
    const Vec3 gain = found.value_or(Vec3(1.0f));
    const LightPair own = pairs[index];
    const Vec3 difference = own.after - gain * own.before;
    float recoloring = 0.0f;
    for_each_around(size, index, 1, 1,
                    [&](uint32_t tap) { recoloring = max(recoloring, pairs[tap].recoloring); });
    changes[index] = {gain, 0.0f, recoloring};
    sums[index] = {difference, length_squared(difference), max(max_component(own.after), 0.0f)};
  }

  /// It is 1 if no factor explains the change. There is none if too few paths have found light to tell.
  GLIMMER_HD std::optional<Vec3> gain_around(uint32_t index, int radius) const {
    LightPair total;
    int paths = 0;
    for_each_around(size, index, radius, 1, [&](uint32_t tap) {
      total = {total.before + pairs[tap].before, total.after + pairs[tap].after};
      paths += pairs[tap].before != Vec3(0.0f) ? 1 : 0;
    });
    if (paths < kFewestPaths) return std::nullopt;
    const Vec3 gain = (total.after + 1e-20f) / (total.before + 1e-20f);
    if (total.after == total.before || !(max(max_component(gain), max_component(1.0f / gain)) < kLargestGain))
      return Vec3(1.0f);
    // Each path counts alike, or one bright one would explain itself.
    float changed = 0.0f;
    float unexplained = 0.0f;
    for_each_around(size, index, radius, 1, [&](uint32_t tap) {
      const LightPair pair = pairs[tap];
      const float scale = length_squared(pair.before + pair.after) + 1e-30f;
      changed += length_squared(pair.after - pair.before) / scale;
      unexplained += length_squared(pair.after - gain * pair.before) / scale;
    });
    return unexplained < kMostUnexplained * changed ? gain : Vec3(1.0f);
  }
};

/// Widens the sums threefold. A sharp change shows in a small area, and a slight one only in a large one.
struct WidenChanges {
  /// A few paths that have gone another way are no evidence, whatever they have found.
  static constexpr float kPathsToDoubt = 2.5f;

  ImageSize size;
  int step;
  bool
      is_confined;  ///< What it finds is not passed on, or a strong change would spread far beyond its edges.
  std::span<const ChangeSums> input;
  std::span<ChangeSums> output;
  std::span<LightChange> changes;

  GLIMMER_HD void operator()(uint32_t index) const {
    ChangeSums total;
    for_each_around(size, index, 1, step, [&](uint32_t tap) {
      const ChangeSums part = input[tap];
      total = {total.difference + part.difference, total.squares + part.squares, total.light + part.light};
    });
    const float agreed =
        std::sqrt(max(length_squared(total.difference) - kPathsToDoubt * total.squares, 0.0f));
    changes[index].rest = max(changes[index].rest, min(agreed / (total.light + 1e-30f), 1e6f));
    const float left = is_confined && agreed > 0.0f ? 1.0f - agreed / length(total.difference) : 1.0f;
    output[index] = {left * total.difference, square(left) * total.squares, total.light};
  }
};

}  // namespace kernels
}  // namespace glimmer
