#include "shapes.h"

#include <functional>

#include "glimmer/math/transform.h"
#include "glimmer/scene/mesh_shapes.h"

namespace glimmer::training {
namespace {

/// It keeps only the positions and the first texture coordinates, so the part is faceted.
void append(Mesh& whole, const Mesh& part, const Transform& transform) {
  const auto first = static_cast<uint32_t>(whole.positions.size());
  for (const Vec3 position : part.positions) whole.positions.push_back(transform_point(transform, position));
  for (const UVec3 corners : part.triangles) whole.triangles.push_back(corners + first);
  whole.uvs[0].insert(whole.uvs[0].end(), part.uvs[0].begin(), part.uvs[0].end());
}

/// From a ball to a box with rounded edges, with or without bulges and flutes.
Mesh make_vessel(Dice& dice) {
  const float roundness = dice.chance(0.5f) ? 1.0f : dice.scale(0.1f, 1.0f);
  const Vec2 waves(dice.below(5), dice.below(14));
  const Vec2 depths(dice.chance(0.6f) ? dice.uniform(0.0f, 0.45f) : 0.0f,
                    dice.chance(0.3f) ? dice.uniform(0.0f, 0.1f) : 0.0f);
  const auto squared_off = [&](Vec2 v) { return glm::sign(v) * glm::pow(glm::abs(v), Vec2(roundness)); };
  return make_surface(64, 48, [&](float u, float v) {
    const Vec2 around = squared_off(unit_circle(u));
    const Vec2 up = squared_off(unit_circle(0.5f * v));
    const float radius =
        up.y * (1.0f + depths.x * unit_circle(waves.x * v).y + depths.y * unit_circle(waves.y * u).y);
    return 0.5f * Vec3(radius * around.y, -up.x, radius * around.x);
  });
}

Mesh make_coil(Dice& dice) {
  const float thickness = dice.scale(0.006f, 0.15f);
  const auto turns = static_cast<float>(dice.below(5));
  return make_surface(128, 12, [&](float u, float v) {
    const Vec2 tube = thickness * unit_circle(v) + 0.12f * unit_circle(turns * u);
    return Vec3((0.3f + tube.x) * unit_circle(u), tube.y);
  });
}

Mesh make_curtain(Dice& dice) {
  const float folds = dice.scale(2.0f, 12.0f);
  const float depth = dice.uniform(0.1f, 0.5f) / folds;
  return make_surface(128, 16, [&](float u, float v) {
    return Vec3(u - 0.5f, v - 0.5f,
                depth * (1.2f - v) * unit_circle(folds * u + 0.4f * unit_circle(2.0f * u + v).x).x);
  });
}

/// From 0 to 1, in steps that are square or rounded.
std::function<float(float)> random_profile(Dice& dice) {
  std::vector<Vec2> bands(3 + dice.below(12));
  for (Vec2& band : bands)
    band = {dice.uniform(0.0f, 0.7f), dice.chance(0.5f) ? dice.uniform(-0.3f, 0.3f) : 0.0f};
  return [bands](float place) {
    const float position = 0.999f * saturate(place) * static_cast<float>(bands.size());
    const Vec2 band = bands[static_cast<size_t>(position)];
    return saturate(band.x + band.y * unit_circle(0.5f * glm::fract(position)).y);
  };
}

/// A lump, like a rock, a cushion or a carving.
Mesh make_lump(Dice& dice) {
  std::vector<Vec4> waves(24);
  const float finest = dice.scale(3.0f, 20.0f);
  for (Vec4& wave : waves) wave = {dice.scale(1.0f, finest) * dice.direction(), dice.uniform()};
  return make_surface(128, 96, [&](float u, float v) {
    const Vec2 up = unit_circle(0.5f * v);
    const Vec3 direction(up.y * unit_circle(u).y, -up.x, up.y * unit_circle(u).x);
    float radius = 0.45f;
    for (const Vec4 wave : waves)
      radius += 0.03f * unit_circle(0.5f * dot(Vec3(wave), direction) + wave.w).x / length(Vec3(wave));
    return radius * direction;
  });
}

/// Boards and legs, which leave gaps, corners and contact shadows.
Mesh make_furniture(Dice& dice) {
  Mesh mesh;
  for (uint32_t part = 3 + dice.below(16); part > 0; --part) {
    Vec3 size = dice.uniform3(0.3f, 1.0f);
    for (uint32_t thin = 1 + dice.below(2); thin > 0; --thin)
      size[static_cast<int>(dice.below(3))] = dice.scale(0.01f, 0.1f);
    append(mesh, make_box(size), translation(dice.uniform3(-0.5f, 0.5f) * (1.0f - size)));
  }
  return mesh;
}

/// A box with panels and handles in low relief.
Mesh make_cabinet(Dice& dice) {
  Mesh mesh;
  append(mesh, make_box(Vec3(1.0f)), {});
  const uint32_t count = 1 + dice.below(5);
  const float side = 1.0f / static_cast<float>(count);
  const float gap = dice.scale(0.003f, 0.05f);
  const float relief = dice.scale(0.005f, 0.06f);
  for (uint32_t panel = 0; panel < count * count; ++panel) {
    const Vec2 center = (Vec2(glm::uvec2(panel % count, panel / count)) + 0.5f) * side - 0.5f;
    append(mesh, make_box({side - gap, side - gap, 1.0f + relief}), translation({center, 0.0f}));
    append(mesh, make_box({0.3f * side, 0.015f, 1.06f + relief}), translation({center, 0.0f}));
  }
  return mesh;
}

}  // namespace

Mesh make_random_object(Dice& dice) {
  const float kind = dice.uniform();
  if (kind < 0.22f) return make_vessel(dice);
  if (kind < 0.3f) return make_lump(dice);
  if (kind < 0.35f) return make_column(dice);
  if (kind < 0.45f) return make_coil(dice);
  if (kind < 0.55f) return make_curtain(dice);
  if (kind < 0.72f) return make_furniture(dice);
  if (kind < 0.85f) return make_cabinet(dice);
  return kind < 0.9f ? make_slats(dice) : make_box(Vec3(1.0f));
}

Mesh make_column(Dice& dice) {
  const auto profile = random_profile(dice);
  const float ends = dice.uniform(0.05f, 0.3f);
  const float flutes = dice.chance(0.3f) ? static_cast<float>(8 + dice.below(16)) : 0.0f;
  Mesh turned = make_surface(dice.chance(0.3f) ? 4 + 4 * dice.below(2) : 96, 160, [&](float u, float v) {
    const float place = min(v, 1.0f - v) / ends;
    const float radius =
        place < 1.0f ? 0.33f + 0.17f * profile(place) : 0.3f + 0.015f * unit_circle(flutes * u).x;
    return Vec3(radius * unit_circle(u).y, v - 0.5f, radius * unit_circle(u).x);
  });
  if (dice.chance(0.6f)) return turned;
  Mesh faceted;
  append(faceted, turned, {});
  return faceted;
}

Mesh make_moulding(Dice& dice) {
  const auto profile = random_profile(dice);
  Mesh mesh;
  append(mesh,
         make_surface(1, 96,
                      [&](float u, float v) {
                        return Vec3(0.5f - u, v - 0.5f,
                                    v == 0.0f || v == 1.0f ? 0.5f : 0.3f - 0.8f * profile(v));
                      }),
         {});
  return mesh;
}

Mesh make_foliage(Dice& dice) {
  Mesh mesh;
  const float side = dice.scale(0.03f, 0.2f);
  const Mesh leaf = make_quad(Vec3(0.0f), {side, 0.0f, 0.0f}, {0.0f, 1.5f * side, 0.0f});
  for (auto count = static_cast<uint32_t>(2.0f / square(side)); count > 0; --count) {
    const Transform turn = rotation(dice.direction(), dice.uniform(0.0f, 360.0f));
    append(mesh, leaf, translation(dice.uniform(0.1f, 0.5f) * dice.direction()) * turn);
  }
  return mesh;
}

Mesh make_slats(Dice& dice) {
  Mesh mesh;
  const auto count = static_cast<uint32_t>(dice.scale(2.0f, 30.0f));
  const float spacing = 1.0f / static_cast<float>(count);
  const Mesh slat = make_box({1.0f, dice.scale(0.05f, 0.6f) * spacing, 0.02f});
  for (uint32_t index = 0; index < count; ++index)
    append(mesh, slat, translation({0.0f, (static_cast<float>(index) + 0.5f) * spacing - 0.5f, 0.0f}));
  return mesh;
}

}  // namespace glimmer::training
