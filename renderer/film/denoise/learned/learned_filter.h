#pragma once

#include "glimmer/film/denoise/filter_input.h"
#include "glimmer/film/denoise/learned/network.h"

namespace glimmer {

/// Smooths estimates with weights that a network predicts. docs/dev/denoiser.md describes it.
class LearnedFilter {
 public:
  /// How many rows away a pixel can still affect another's result. A strip must begin at a multiple of
  /// kAlignment, since even the smallest picture's kernels tell odd rows from even ones.
  static constexpr uint32_t kReach = 208;
  static constexpr uint32_t kAlignment = 2u << Network::kLevels;

  explicit LearnedFilter(const Device& device) : device_(device), network_(device) {}

  /// Queues the work. `scratch` has an element for each pixel, and may be the memory of the fresh estimates.
  void run(const FilterInput& input, std::span<Vec4> scratch, std::span<Filtered> output) const;

 private:
  Device device_;
  Network network_;
};

}  // namespace glimmer
