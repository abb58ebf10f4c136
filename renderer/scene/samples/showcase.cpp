// A still life in a studio. Its meshes and textures are all made here, from formulas.
#include "glimmer/math/hash.h"
#include "glimmer/scene/mesh_shapes.h"
#include "glimmer/scene/samples/samples.h"
#include "glimmer/scene/scene_builder.h"

namespace glimmer {
namespace {

const Vec3 kUp(0, 1, 0);

/// Turns a profile of (radius, height), run from the bottom up, about the vertical axis.
Vec3 revolve(Vec2 profile, float turns) {
  const Vec2 around = unit_circle(turns);
  return {profile.x * around.y, profile.y, profile.x * around.x};
}

/// A cylinder with rounded rims, standing on the origin.
Mesh make_plinth(float radius, float height) {
  constexpr float kRim = 0.025f;
  constexpr uint32_t kSteps = 23;  // Twelve rings for each end: the centre, the flat part's edge and the rim.
  return make_surface(128, kSteps, [=](float u, float v) {
    const float ring = std::rint(v * kSteps);
    const bool is_top = ring > 11.0f;
    const float from_center = is_top ? kSteps - ring : ring;
    const Vec2 arc = unit_circle(0.25f * saturate((from_center - 2.0f) / 8.0f));
    const float rise = kRim * (1.0f - arc.x) + (from_center == 11.0f ? 0.002f : 0.0f);
    const float reach =
        from_center < 2.0f ? from_center * (radius - 1.1f * kRim) : radius - kRim * (1.0f - arc.y);
    return revolve({reach, is_top ? height - rise : rise}, u);
  });
}

/// A tube around a trefoil.
Mesh make_knot() {
  const auto spine = [](float turns) {
    const Vec2 loop = unit_circle(3.0f * turns);
    return Vec3((0.46f + 0.21f * loop.x) * unit_circle(2.0f * turns), 0.24f * loop.y);
  };
  return make_surface(384, 40, [=](float u, float v) {
    const Vec3 along = normalize(spine(u + 0.002f) - spine(u - 0.002f));
    const Vec3 outward = normalize(cross(along, Vec3(0, 0, 1)));
    const Vec2 around = 0.135f * unit_circle(v);
    return spine(u) + around.x * outward + around.y * cross(outward, along);
  });
}

/// A bottle-necked vase with twisted flutes.
Mesh make_vase() {
  return make_surface(256, 128, [](float u, float v) {
    const float belly = std::exp(-square((v - 0.3f) / 0.3f));
    const float flutes = 1.0f + 0.035f * belly * unit_circle(16.0f * u + 2.5f * v).x;
    const float lip = 0.09f * std::exp(-square((v - 1.0f) / 0.12f));
    return revolve({(0.1f + 0.33f * belly + lip) * flutes, 1.65f * v}, u);
  });
}

/// A ring standing on its edge.
Mesh make_ring(float radius, float thickness) {
  return make_surface(128, 48, [=](float u, float v) {
    const Vec2 tube = thickness * unit_circle(v);
    return Vec3((radius + tube.x) * unit_circle(u), tube.y) + (radius + thickness) * kUp;
  });
}

/// A floor that curves up into the back wall.
Mesh make_backdrop() {
  return make_surface(1, 96, [](float u, float v) {
    constexpr float kBend = 3.0f;
    const float along = 3.0f * v - 1.0f;  // The bend is from 0 to 1.
    const Vec2 arc = kBend * unit_circle(0.25f * saturate(along));
    return Vec3(16.0f * (u - 0.5f), kBend - arc.x + 2.5f * max(along - 1.0f, 0.0f),
                -2.0f - arc.y - 7.0f * min(along, 0.0f));
  });
}

float value_noise(Vec3 point) {
  const Vec3 cell = floor(point);
  const Vec3 weight = smoothstep(0.0f, 1.0f, point - cell);
  float total = 0.0f;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 side(corner & 1, (corner >> 1) & 1, corner >> 2);
    const Vec3 share = mix(1.0f - weight, weight, side);
    total += share.x * share.y * share.z * to_unit_float(hash(7u, cell + side));
  }
  return total;
}

/// Veined stone, for a sphere.
Texture make_marble() {
  ByteImage image({512, 256});
  for (uint32_t y = 0; y < image.size.height; ++y) {
    const Vec2 meridian = unit_circle(0.5f * (y + 0.5f) / image.size.height);
    for (uint32_t x = 0; x < image.size.width; ++x) {
      const Vec3 point = revolve({meridian.y, meridian.x}, (x + 0.5f) / image.size.width);
      float swirl = 0.0f;
      for (const float octave : {1.5f, 3.0f, 7.0f, 16.0f})
        swirl += value_noise(point * octave + 20.0f) / octave;
      const float vein = std::pow(1.0f - std::abs(std::sin(2.5f * (point.x + point.y) + 9.0f * swirl)), 4.0f);
      const Vec3 color = mix(Vec3(0.93f, 0.92f, 0.89f), Vec3(0.3f, 0.32f, 0.36f), vein);
      image.at(x, y) = {to_byte(color.x), to_byte(color.y), to_byte(color.z)};
    }
  }
  return {"Marble", std::make_shared<const AnyImage>(std::move(image))};
}

void add_stage(SceneBuilder& builder) {
  builder.add_mesh("Backdrop", make_backdrop(),
                   builder.add_material("Backdrop", plastic({0.085f, 0.11f, 0.135f}, 0.42f)));
  const uint32_t plaster = builder.add_material("Plaster", plastic({0.72f, 0.68f, 0.62f}, 0.7f));
  const uint32_t clay = builder.add_material("Terracotta", lambert({0.56f, 0.2f, 0.11f}));
  builder.add_mesh("Centre plinth", make_plinth(0.85f, 0.42f), plaster, translation({0.0f, 0.0f, -0.3f}));
  builder.add_mesh("Left plinth", make_plinth(0.62f, 0.2f), clay, translation({-1.75f, 0.0f, -0.75f}));
  builder.add_mesh("Right plinth", make_plinth(0.5f, 0.8f), clay, translation({1.65f, 0.0f, -1.1f}));
}

void add_pieces(SceneBuilder& builder) {
  const auto add_ball = [&](const std::string& name, Vec3 foot, float radius,
                            const MaterialParameters& material) {
    builder.add_sphere(name, {foot + radius * kUp, radius}, builder.add_material(name, material));
  };
  builder.add_mesh("Knot", make_knot(), builder.add_material("Gold", metal({1.0f, 0.74f, 0.32f}, 0.2f)),
                   translation({0.0f, 1.075f, -0.3f}) * rotation(kUp, -14.0f) * rotation({0, 0, 1}, 90.0f));
  builder.add_mesh("Vase", make_vase(),
                   builder.add_material("Teal glaze", plastic({0.015f, 0.3f, 0.33f}, 0.1f)),
                   translation({-1.75f, 0.2f, -0.75f}));
  builder.add_mesh("Ring", make_ring(0.27f, 0.1f),
                   builder.add_material("Satin copper", metal({0.95f, 0.6f, 0.48f}, 0.38f)),
                   translation({2.2f, 0.0f, 0.15f}) * rotation(kUp, -38.0f));

  MaterialParameters marble = plastic(Vec3(1.0f), 0.15f);
  marble.texture(TextureSlot::BaseColor).texture = builder.add_texture(make_marble());
  MaterialParameters frosted = glass(1.5f, 0.32f);
  frosted.base_color = {0.62f, 0.8f, 1.0f};
  MaterialParameters lamp = plastic(Vec3(0.3f), 0.2f);
  set_emission(lamp, {5.0f, 2.6f, 0.9f});
  add_ball("Marble", {1.65f, 0.8f, -1.1f}, 0.42f, marble);
  add_ball("Clear glass", {1.1f, 0.0f, 0.85f}, 0.4f, glass(1.5f));
  add_ball("Red lacquer", {-0.95f, 0.0f, 0.85f}, 0.3f, plastic({0.62f, 0.015f, 0.02f}, 0.06f));
  add_ball("Chrome", {-0.28f, 0.0f, 1.35f}, 0.19f, metal(Vec3(0.86f), 0.0f));
  add_ball("Frosted glass", {0.38f, 0.0f, 1.45f}, 0.16f, frosted);
  add_ball("Lamp", {-1.5f, 0.0f, 1.2f}, 0.12f, lamp);

  const uint32_t shell = builder.add_material("Hollow glass", glass(1.5f));
  const Vec3 center(-2.1f, 0.34f, 0.5f);
  builder.add_sphere("Glass shell", {center, 0.34f}, shell);
  builder.add_sphere("Glass shell, inside", {center, -0.32f}, shell);
}

}  // namespace

Scene make_showcase() {
  Scene scene;
  SceneBuilder builder(scene, "showcase");
  add_stage(builder);
  add_pieces(builder);
  scene.camera = {.eye = {0.3f, 2.15f, 7.6f},
                  .target = {0.0f, 0.72f, 0.0f},
                  .fov = 26.0f,
                  .aperture = 0.05f,
                  .focus_distance = 7.4f};
  scene.environment = {.kind = EnvironmentKind::DarkStudio};
  scene.paths.max_depth = 12;
  return scene;
}

}  // namespace glimmer
