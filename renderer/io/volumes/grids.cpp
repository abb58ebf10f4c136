#include "glimmer/io/volumes/grids.h"

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/decompress.h"
#include "glimmer/scene/stored_cells.h"

namespace glimmer {
namespace {

/// The optical depth, at a density of 1, of a cube that holds the same matter as evenly. Weighing each cell
/// by its value keeps faint wisps and empty space from counting.
double typical_depth(const Grid& grid) {
  double sum = 0.0;
  double squares = 0.0;
  for (const double value : std::get<Cells>(grid.density).values()) {
    sum += value;
    squares += value * value;
  }
  const double value = squares / sum;
  const glm::dvec3 size(grid.size());
  const double cell_volume =
      std::abs(determinant(glm::dmat3(grid.placement.linear))) / (size.x * size.y * size.z);
  return value * std::cbrt(sum / value * cell_volume);
}

MaterialParameters default_medium(const Grid& grid) {
  constexpr double kOpticalDepth = 10.0;
  constexpr float kFireGlow = 16.0f;
  MaterialParameters parameters{.medium_only = true,
                                .medium_density = static_cast<float>(kOpticalDepth / typical_depth(grid))};
  if (grid.emission) {
    parameters.medium_albedo = Vec3(0.5f);
    parameters.medium_emission_strength = kFireGlow;
  }
  return parameters;
}

Grid to_colored_grid(UVec3 size, std::span<const float> values, const Transform& placement) {
  std::vector<float> density;
  std::vector<float> albedo;
  for (size_t index = 0; index < values.size(); index += 3) {
    Vec3 color(0.0f);
    for (int channel = 0; channel < 3; ++channel) {
      if (is_finite(values[index + channel])) color[channel] = max(values[index + channel], 0.0f);
    }
    density.push_back(max_component(color));
    color = density.back() > 0.0f ? color / density.back() : Vec3(1.0f);
    albedo.insert(albedo.end(), {color.x, color.y, color.z});
  }
  return {Cells(size, 1, density), placement, Cells(size, 3, albedo)};
}

}  // namespace

void InvalidValues::report(Import& import) const {
  if (negative_ > 0) import.warn(fmt::format("{} negative value(s) are taken as 0", negative_));
  if (not_finite_ > 0) import.warn(fmt::format("{} NaN or infinite value(s) are taken as 0", not_finite_));
}

bool is_fit_size(std::span<const uint32_t> sides) {
  uint64_t count = 1;
  for (const uint32_t side : sides) {
    count *= side;
    if (side == 0 || side > Cells::kLongestSide || count > Cells::kMostValues) return false;
  }
  return true;
}

std::string unfit_size_cause(std::span<const uint32_t> sides) {
  std::string size;
  for (const uint32_t side : sides) size += (size.empty() ? "" : " x ") + std::to_string(side);
  return fmt::format("its size is {}; a side must be from 1 to {}, with no more than {} values in all", size,
                     Cells::kLongestSide, Cells::kMostValues);
}

Grid to_dense_grid(UVec3 size, uint32_t channels, std::span<const float> values, const Transform& placement,
                   Import& import) {
  InvalidValues lost;
  for (const float value : values) lost.count(value);
  lost.report(import);
  return channels == 3 ? to_colored_grid(size, values, placement)
                       : Grid{Cells(size, channels, values), placement};
}

void add_emission(Grid& grid, const Grid& source, const std::function<Vec3(UVec3, float)>& radiance_of) {
  const Transform to_source = scaling(Vec3(source.size())) * inverse(source.placement) * grid.placement *
                              scaling(1.0f / Vec3(grid.size()));
  const auto& values = std::get<Cells>(source.density);
  Cells& emission = grid.emission.emplace(grid.size(), 3);
  const auto& density = std::get<Cells>(grid.density);
  for_each_stored_cell(density.layout(), density.slots(), [&](UVec3 cell) {
    const Vec3 place = transform_point(to_source, Vec3(cell) + 0.5f);
    const bool is_inside =
        all(greaterThanEqual(place, Vec3(0.0f))) && all(lessThan(place, Vec3(values.size())));
    const Vec3 radiance = radiance_of(cell, is_inside ? values.at(UVec3(place)) : 0.0f);
    for (int channel = 0; channel < 3; ++channel) emission.set(cell, radiance[channel], channel);
  });
}

void add_volume(Grid grid, Import& import) {
  if (std::get<Cells>(grid.density).highest() == 0.0f)
    throw FileError(import.path(), "there is nothing to show: no value of the grid is above 0");
  const auto geometry = std::make_shared<const Geometry>(std::make_shared<const Grid>(std::move(grid)));
  import.add_node(
      {.name = without_gzip_extension(import.path()).stem(),
       .geometry = import.scene().geometries.push_back(geometry),
       .material = import.builder().add_material("Medium", default_medium(*geometry->as<Grid>()))});
  import.scene().paths.max_depth = kBouncesInSmoke;
}

}  // namespace glimmer
