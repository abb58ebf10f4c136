// What the cells gather from the paths that train.
#pragma once

#include "glimmer/integrator/guiding/training.h"

namespace glimmer {

/// Sums over a cell's training vertices. Light is relative to the brightness of the pixel that it reached.
/// They are in fixed point, so that they do not depend on the order of the threads.
struct CellSums {
  static constexpr float kUnitsInOne = 0x1p20f;
  static constexpr float kLargest = 0x1p22f;
  static constexpr float kFaintestFind = 0x1p-10f;  ///< The square of a fainter one rounds to zero.

  struct Finds {
    uint64_t sum;
    uint64_t squares;

    GLIMMER_HD void add(float find) {
      CellSums::add(sum, find);
      CellSums::add(squares, square(find));
    }

    /// How many finds of equal light would say as much. A few bright ones count as few, among any number.
    GLIMMER_HD float count() const {
      return square(read(sum)) / max(read(squares), read(sum) * kFaintestFind + 1e-20f);
    }
  };

  /// The light that came from each bin. Its second moment would be the ideal, but is far noisier to learn.
  std::array<uint64_t, DirectionHistogram::kBins> directions;
  /// The second moment that each bin would have if the square were sampled uniformly.
  std::array<uint64_t, LightHistogram::kBins> lights;
  Finds direction_finds;  ///< What those two rest on.
  Finds light_finds;
  uint64_t strengths;  ///< These two are relative to the picture's brightness.
  uint64_t squared_strengths;
  uint64_t light;
  uint64_t squared_indirect;

  GLIMMER_HD static void add(uint64_t& sum, float value) {
    const float units = min(value, kLargest) * kUnitsInOne;
    if (units >= 1.0f) atomic_add(sum, static_cast<uint64_t>(units));
  }

  GLIMMER_HD static float read(uint64_t sum) { return static_cast<float>(sum) / kUnitsInOne; }
};

/// The radiance that a white surface in a cell would reflect, as far as is known.
struct alignas(8) CellEstimate {
  float radiance;
  float trust;  ///< From 0 to 1.
};

namespace kernels {

/// Runs over the paths that have trained in a wave, from the last vertex of each to its first.
///
/// What one path finds beyond a direction is mostly luck. So a direction is credited in part with the light
/// that is known to be usual where it led, as in temporal-difference learning (Dahm and Keller 2017).
struct TrainCells {
  static constexpr float kShareOfUsualLight = 0.6f;
  /// More counts as this much, or one firefly would take over its cell.
  static constexpr float kBrightest = 500.0f;

  Training training;
  Wave wave;
  float brightness;
  std::span<const PathRadiance> radiance;
  std::span<const CellEstimate> estimates;
  std::span<uint32_t> visits;  ///< By link.
  std::span<CellSums> sums;

  /// What a vertex brought, relative to its pixel.
  struct Light {
    float direct;
    float indirect;
    float expected;  ///< The indirect light, with less luck in it.
  };

  GLIMMER_HD void operator()(uint32_t trainee) const {
    const uint32_t number = training.path_of(wave, trainee);
    if (number >= wave.path_count()) return;
    const PathRadiance path = radiance[number];
    if (!is_finite(path.value)) return;
    const float found = average(path.value) * path.importance;
    float expected = found;
    for (uint32_t bounce = Training::kVertices; bounce-- > 0;) {
      const TrainingVertex vertex = training.vertices[size_t{trainee} * Training::kVertices + bounce];
      if (!(vertex.strength > 0.0f)) continue;
      const CellTree::Place place = training.tree.find(vertex.address);
      const float after = vertex.gathered * path.importance;
      const float direct = vertex.direct * path.importance;
      atomic_add(visits[place.link], 1);
      credit(sums[place.cell], vertex,
             {min(direct, kBrightest), min(found - after, kBrightest), min(expected - after, kBrightest)});

      // A glossy surface does not reflect what is usual in its cell.
      const CellEstimate usual = estimates[place.cell];
      expected = glm::mix(expected, after - direct + vertex.strength * usual.radiance,
                          kShareOfUsualLight * usual.trust * breadth_of(vertex));
    }
  }

  GLIMMER_HD static float breadth_of(const TrainingVertex& vertex) {
    return vertex.breadth / float{UINT8_MAX};
  }

  GLIMMER_HD void credit(CellSums& cell, const TrainingVertex& vertex, const Light& light) const {
    CellSums::add(cell.strengths, vertex.strength * brightness);
    CellSums::add(cell.squared_strengths, square(vertex.strength * brightness));
    CellSums::add(cell.light, light.direct + light.indirect);
    if (light.direct > 0.0f) {
      CellSums::add(cell.lights[vertex.light_bin], square(light.direct) * vertex.light_density);
      cell.light_finds.add(light.direct);
    }
    // Without the factor, this vertex's roulette would count as noise that roulette must avoid.
    if (light.indirect > 0.0f)
      CellSums::add(cell.squared_indirect, square(light.indirect) * (vertex.survival / float{UINT16_MAX}));
    if (light.expected > 0.0f && vertex.breadth > 0 && vertex.direction_bin != TrainingVertex::kNoBin) {
      CellSums::add(cell.directions[vertex.direction_bin], breadth_of(vertex) * light.expected);
      cell.direction_finds.add(breadth_of(vertex) * light.expected);
    }
  }
};

}  // namespace kernels
}  // namespace glimmer
