// Helpers that the volume formats share to build a Grid. They throw std::invalid_argument if it is too large.
#pragma once

#include <functional>

#include "glimmer/io/import/import.h"
#include "glimmer/scene/grid.h"

namespace glimmer {

/// Light scatters many times on its way through a grid, so a scene that has one gets this many.
inline constexpr uint32_t kBouncesInSmoke = 64;

/// Counts the values that Cells will take as zero, so that the user can be told.
class InvalidValues {
 public:
  void count(float value) {
    if (!is_finite(value)) {
      ++not_finite_;
    } else if (value < 0.0f) {
      ++negative_;
    }
  }

  void report(Import& import) const;

 private:
  uint64_t negative_ = 0;
  uint64_t not_finite_ = 0;
};

/// Whether a dense block with these sides is neither empty nor over the limits.
bool is_fit_size(std::span<const uint32_t> sides);

/// The limits of is_fit_size, as text for an error.
std::string unfit_size_cause(std::span<const uint32_t> sides);

/// `values` has channels fastest, then x, y and z. Of three channels, the highest is the density, and their
/// ratios are the albedo.
Grid to_dense_grid(UVec3 size, uint32_t channels, std::span<const float> values, const Transform& placement,
                   Import& import);

/// Sets the emission of each cell of `grid` to radiance_of(cell, the value that `source` has there).
void add_emission(Grid& grid, const Grid& source, const std::function<Vec3(UVec3, float)>& radiance_of);

/// A file's values have no unit, so the medium's density is chosen to make the grid look like smoke.
void add_volume(Grid grid, Import& import);

}  // namespace glimmer
