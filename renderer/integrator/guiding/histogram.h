#pragma once

#include <array>

#include "glimmer/math/vector.h"

namespace glimmer {

/// A density on the unit square that is constant within each bin of a grid. No bin's is zero.
template <uint32_t Side>
class alignas(32) Histogram {
 public:
  static constexpr uint32_t kSide = Side;
  static constexpr uint32_t kBins = kSide * kSide;

  struct Sample {
    Vec2 point;
    float density;
  };

  GLIMMER_HD static uint32_t bin_of(Vec2 point) {
    const auto index = [](float at) { return min(static_cast<uint32_t>(max(at, 0.0f) * kSide), kSide - 1); };
    return index(point.x) * kSide + index(point.y);
  }

  using Weights = std::array<float, kSide>;

  /// Fit each row to weights that are not negative, and then the rows to the sums that this returns.
  GLIMMER_HD float fit_row(uint32_t row, const Weights& weights) { return columns_[row].fit(weights); }
  GLIMMER_HD void fit_rows(const Weights& sums) { rows_.fit(sums); }

  GLIMMER_HD float density(uint32_t bin) const {
    return rows_.density(bin / kSide) * columns_[bin / kSide].density(bin % kSide);
  }

  /// Near numbers give near points, so stratified ones stay so.
  GLIMMER_HD Sample sample(Vec2 u) const {
    const uint32_t row = rows_.find(u.x);
    const uint32_t column = columns_[row].find(u.y);
    return {{rows_.place(row, u.x), columns_[row].place(column, u.y)}, density(row * kSide + column)};
  }

 private:
  /// Its cumulative probabilities are small integers, so that a GPU reads it in one or two sectors of its
  /// cache.
  class alignas(32) Cdf {
   public:
    /// Returns the sum of the weights. If that is zero, it is uniform.
    GLIMMER_HD float fit(const Weights& weights) {
      float total = 0.0f;
      for (const float weight : weights) total += weight;
      float below = 0.0f;
      for (uint32_t index = 0; index < kSide; ++index) {
        below += weights[index];
        const float share = total > 1e-30f ? min(below / total, 1.0f) : (index + 1.0f) / kSide;
        ends_[index] = static_cast<uint16_t>(static_cast<uint32_t>(share * (kTotal - kSide)) + index + 1);
      }
      ends_[kSide - 1] = kTotal;
      return total;
    }

    GLIMMER_HD uint32_t find(float u) const {
      const auto level = static_cast<uint32_t>(u * kTotal);
      uint32_t index = 0;
      GLIMMER_UNROLL
      for (uint32_t step = kSide / 2; step > 0; step /= 2)
        index += ends_[index + step - 1] <= level ? step : 0;
      return index;
    }

    GLIMMER_HD float density(uint32_t index) const { return width(index) * (float{kSide} / kTotal); }

    /// Rounding must not carry it into the next bin.
    GLIMMER_HD float place(uint32_t index, float u) const {
      const float within = (u * kTotal - static_cast<float>(start(index))) / width(index);
      return (static_cast<float>(index) + min(within, 1.0f - 0x1p-18f)) / kSide;
    }

   private:
    static constexpr uint32_t kTotal = 1u << 15;

    GLIMMER_HD uint32_t start(uint32_t index) const { return index == 0 ? 0 : ends_[index - 1]; }
    GLIMMER_HD float width(uint32_t index) const { return static_cast<float>(ends_[index] - start(index)); }

    std::array<uint16_t, kSide> ends_;
  };

  Cdf rows_;
  std::array<Cdf, kSide> columns_;
};

using DirectionHistogram = Histogram<32>;
using LightHistogram = Histogram<16>;

}  // namespace glimmer
