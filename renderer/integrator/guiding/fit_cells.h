// The stages that run in an update, and turn the cells' sums into what paths sample from.
#pragma once

#include "glimmer/integrator/guiding/cell_sums.h"
#include "glimmer/integrator/guiding/cell_tree_builder.h"

namespace glimmer::kernels {

inline constexpr uint32_t kSumsInCell = sizeof(CellSums) / sizeof(uint64_t);

GLIMMER_HD uint64_t scaled_sum(uint64_t sum, float factor) {
  return static_cast<uint64_t>(static_cast<float>(sum) * factor);
}

/// From 0 to 1: how far to go by so many finds. The cells of last resort span the scene, so what they have
/// seen says little of any point.
GLIMMER_HD float trust_in(uint32_t cell, float finds) {
  constexpr float kFindsForHalfTrust = 8.0f;
  return cell < CellAddress::kFacings ? 0.0f : finds / (finds + kFindsForHalfTrust);
}

/// Runs over each sum of each new cell. Most of its parent's light was seen from elsewhere, so it counts
/// half.
struct InheritSums {
  std::span<const NewCell> cells;
  std::span<uint64_t> sums;

  GLIMMER_HD void operator()(uint32_t index) const {
    const NewCell cell = cells[index / kSumsInCell];
    const uint32_t member = index % kSumsInCell;
    sums[cell.cell * kSumsInCell + member] =
        scaled_sum(sums[cell.parent * kSumsInCell + member], 0.5f * cell.share);
  }
};

/// Earlier paths were guided worse and had coarser cells, so they count for less and less.
struct FadeSums {
  static constexpr float kFactor = 0.6f;

  std::span<uint64_t> sums;

  GLIMMER_HD void operator()(uint32_t index) const { sums[index] = scaled_sum(sums[index], kFactor); }
};

struct EstimateCells {
  std::span<const CellSums> sums;
  float brightness;
  std::span<CellEstimate> estimates;

  GLIMMER_HD void operator()(uint32_t index) const {
    const CellSums& cell = sums[index];
    estimates[index] = {brightness * CellSums::read(cell.light) / max(CellSums::read(cell.strengths), 1e-6f),
                        trust_in(index, cell.direction_finds.count() + cell.light_finds.count())};
  }
};

/// Runs over each row of each cell's directions, and makes their density follow the light that they brought.
/// A bin that found little may only have been unlucky, so the fewer finds a cell has, the more it is blurred.
struct FitDirections {
  static constexpr int kSide = DirectionHistogram::kSide;
  using Row = DirectionHistogram::Weights;

  std::span<const CellSums> sums;
  std::span<GuideCell> cells;
  std::span<Row> row_sums;

  struct Blur {
    int radius;
    float falloff;  ///< Each step from the middle weighs this many times as much as the last.

    template <class ValueAt>
    GLIMMER_HD float operator()(ValueAt value_at, int middle) const {
      float total = value_at(middle);
      float weights = 1.0f;
      float weight = 1.0f;
      for (int step = 1; step <= radius; ++step) {
        weight *= falloff;
        total +=
            weight * (value_at(glm::max(middle - step, 0)) + value_at(glm::min(middle + step, kSide - 1)));
        weights += 2.0f * weight;
      }
      return total / weights;
    }
  };

  GLIMMER_HD void operator()(uint32_t index) const {
    constexpr float kLeastWideShare = 0.05f;
    constexpr float kFindsForHalfWide = 16.0f;
    const uint32_t cell = index / kSide;
    const auto row = static_cast<int>(index % kSide);
    const float finds = sums[cell].direction_finds.count();
    const float wide_share = min(kLeastWideShare + kFindsForHalfWide / (kFindsForHalfWide + finds), 1.0f);
    Row weights{};
    add_blurred(sums[cell], row, {1, 0.15f}, 1.0f - wide_share, weights);
    add_blurred(sums[cell], row, {3, 0.7f}, wide_share, weights);
    row_sums[cell][row] = cells[cell].directions.fit_row(row, weights);
  }

  GLIMMER_HD static void add_blurred(const CellSums& cell, int row, Blur blur, float share, Row& weights) {
    Row across_rows;
    for (int column = 0; column < kSide; ++column)
      across_rows[column] =
          blur([&](int at) { return CellSums::read(cell.directions[at * kSide + column]); }, row);
    for (int column = 0; column < kSide; ++column)
      weights[column] += share * blur([&](int at) { return across_rows[at]; }, column);
  }
};

/// Does the rest for each cell.
struct FitCells {
  /// The other directions and lights are sampled as if nothing were known, which bounds what a mistake costs.
  static constexpr float kMostGuidedShare = 0.85f;

  std::span<const CellSums> sums;
  std::span<const FitDirections::Row> row_sums;
  float brightness;
  std::span<GuideCell> cells;

  GLIMMER_HD void operator()(uint32_t index) const {
    const CellSums& cell = sums[index];
    GuideCell& fitted = cells[index];
    fitted.directions.fit_rows(row_sums[index]);
    fit_lights(cell, kMostGuidedShare * trust_in(index, cell.light_finds.count()), fitted.lights);
    // What is added stands for vertices that found ample light, so that roulette spares paths where little is
    // known.
    const float mean = (CellSums::read(cell.light) + 1.0f) / (CellSums::read(cell.strengths) + 1.0f);
    const float mean_square =
        (CellSums::read(cell.squared_indirect) + 4.0f) / (CellSums::read(cell.squared_strengths) + 0.05f);
    fitted.summary = {.radiance = brightness * mean,
                      .indirect = brightness * std::sqrt(mean_square),
                      .share = kMostGuidedShare * trust_in(index, cell.direction_finds.count())};
  }

  /// The density with the least variance is the root of the second moment (Rath et al. 2020).
  GLIMMER_HD static void fit_lights(const CellSums& cell, float share, LightHistogram& lights) {
    constexpr uint32_t kSide = LightHistogram::kSide;
    const auto root = [&](uint32_t bin) { return std::sqrt(CellSums::read(cell.lights[bin])); };
    float total = 1e-20f;
    for (uint32_t bin = 0; bin < LightHistogram::kBins; ++bin) total += root(bin);
    LightHistogram::Weights row_sums;
    for (uint32_t row = 0; row < kSide; ++row) {
      LightHistogram::Weights weights;
      for (uint32_t column = 0; column < kSide; ++column)
        weights[column] = glm::mix(1.0f / LightHistogram::kBins, root(row * kSide + column) / total, share);
      row_sums[row] = lights.fit_row(row, weights);
    }
    lights.fit_rows(row_sums);
  }
};

}  // namespace glimmer::kernels
