#pragma once

#include "glimmer/device/texture_view.h"
#include "glimmer/math/distribution.h"
#include "glimmer/math/sampling.h"
#include "glimmer/shading/lights/light_sample.h"

namespace glimmer {

/// The direction that a point of a latitude-longitude map shows: +y at the top, -z in the middle.
GLIMMER_HD Vec3 map_direction(float u, float height) {
  const Vec2 around = safe_sqrt(1.0f - square(height)) * unit_circle(u);
  return {-around.y, height, around.x};
}

GLIMMER_HD Vec2 map_coordinates(Vec3 direction) {
  return {0.5f + std::atan2(direction.x, -direction.z) / (2.0f * kPi),
          std::atan2(std::sqrt(square(direction.x) + square(direction.z)), direction.y) / kPi};
}

/// The band of the sphere that a row of a map covers.
struct alignas(8) MapRow {
  float top;     ///< The y of its upper edge.
  float height;  ///< How far y falls across it.
};

/// Light from infinitely far away. Only a map is sampled: for a plain colour, the material's own samples are
/// already the better ones.
struct EnvironmentLight {
  static constexpr uint32_t kGuideSteps = 64;

  Vec3 scale{0.0f};       ///< The radiance, or what the map is multiplied by.
  Vec2 turn{1.0f, 0.0f};  ///< The cosine and sine of the rotation about +y.
  TextureView map;
  Distribution rows;
  std::span<const float> column_cdfs;  ///< One Distribution for each row.
  /// For each row, the columns that kGuideSteps + 1 evenly spaced numbers choose. A search between two of
  /// them touches far fewer cache lines than one over the whole row.
  const uint32_t* column_guides = nullptr;
  const MapRow* bands = nullptr;

  GLIMMER_HD bool has_map() const { return !column_cdfs.empty(); }

  struct Arrival {
    Vec3 radiance;
    float pdf;
  };

  GLIMMER_HD Vec3 radiance(Vec3 direction) const {
    return has_map() ? scale * Vec3(sample_texture(map, map_coordinates(turned(direction, -turn.y)))) : scale;
  }

  GLIMMER_HD Arrival evaluate(Vec3 direction) const {
    if (!has_map()) return {scale, 0.0f};
    const Vec2 uv = map_coordinates(turned(direction, -turn.y));
    const uint32_t row = min(static_cast<uint32_t>(saturate(uv.y) * map.size.height), map.size.height - 1);
    const uint32_t column = min(static_cast<uint32_t>(saturate(uv.x) * map.size.width), map.size.width - 1);
    return {scale * Vec3(sample_texture(map, uv)),
            rows.probability(row) * columns(row).probability(column) / texel_solid_angle(row)};
  }

  /// Picks a texel by its share of the light, then a direction that is uniform within it.
  GLIMMER_HD LightSample sample(Vec2 u) const {
    const Distribution::Choice row = rows.sample(u.x);
    const uint32_t* guide =
        column_guides + size_t{row.index} * (kGuideSteps + 1) + static_cast<uint32_t>(u.y * kGuideSteps);
    const Distribution::Choice column =
        columns(row.index).sample_among(u.y, guide[0], guide[1] - guide[0] + 1);
    const float across = (static_cast<float>(column.index) + column.remainder) / map.size.width;
    const MapRow band = bands[row.index];
    const Vec3 direction = map_direction(across, band.top - row.remainder * band.height);
    const Vec2 uv(across, map_coordinates(direction).y);
    return {.radiance = scale * Vec3(sample_texture(map, uv)),
            .pdf = row.probability * column.probability / texel_solid_angle(row.index),
            .direction = turned(direction, turn.y)};
  }

 private:
  GLIMMER_HD Distribution columns(uint32_t row) const {
    return {column_cdfs.subspan(size_t{row} * (map.size.width + 1), map.size.width + 1)};
  }

  GLIMMER_HD float texel_solid_angle(uint32_t row) const {
    return 2.0f * kPi / map.size.width * bands[row].height;
  }

  GLIMMER_HD Vec3 turned(Vec3 v, float sine) const {
    return {turn.x * v.x + sine * v.z, v.y, turn.x * v.z - sine * v.x};
  }
};

}  // namespace glimmer
