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

/// Light from infinitely far away. Only a map is sampled: for a plain colour, the material's own samples are
/// already the better ones.
struct EnvironmentLight {
  Vec3 scale{0.0f};       ///< The radiance, or what the map is multiplied by.
  Vec2 turn{1.0f, 0.0f};  ///< The cosine and sine of the rotation about +y.
  TextureView map;
  Distribution rows;
  std::span<const float> column_cdfs;  ///< One Distribution for each row.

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
    const Distribution::Choice column = columns(row.index).sample(u.y);
    const float across = (static_cast<float>(column.index) + column.remainder) / map.size.width;
    const float top = unit_circle(0.5f * static_cast<float>(row.index) / map.size.height).x;
    const Vec3 direction = map_direction(across, top - row.remainder * row_height(row.index));
    const Vec2 uv(across, map_coordinates(direction).y);
    return {.radiance = scale * Vec3(sample_texture(map, uv)),
            .pdf = row.probability * column.probability / texel_solid_angle(row.index),
            .direction = turned(direction, turn.y)};
  }

 private:
  GLIMMER_HD Distribution columns(uint32_t row) const {
    return {column_cdfs.subspan(size_t{row} * (map.size.width + 1), map.size.width + 1)};
  }

  /// How far y falls across a row, as a product, because the difference of cosines cancels at the poles.
  GLIMMER_HD float row_height(uint32_t row) const {
    const float half_row = 0.25f / map.size.height;
    return 2.0f * unit_circle(static_cast<float>(2 * row + 1) * half_row).y * unit_circle(half_row).y;
  }

  GLIMMER_HD float texel_solid_angle(uint32_t row) const {
    return 2.0f * kPi / map.size.width * row_height(row);
  }

  GLIMMER_HD Vec3 turned(Vec3 v, float sine) const {
    return {turn.x * v.x + sine * v.z, v.y, turn.x * v.z - sine * v.x};
  }
};

}  // namespace glimmer
