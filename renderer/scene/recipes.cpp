#include "glimmer/scene/recipes.h"

#include <stdexcept>

#include "glimmer/scene/mesh_shapes.h"
#include "glimmer/scene/noted.h"

namespace glimmer {
namespace {

/// Samples surface(u, v, point) in one row for each point of a profile.
Mesh sweep(const std::vector<Vec2>& profile, uint32_t steps,
           const std::function<Vec3(float, float, size_t)>& surface) {
  if (profile.size() < 2) throw std::invalid_argument("a profile needs at least two points");
  const auto rows = static_cast<uint32_t>(profile.size() - 1);
  return make_surface(steps, rows, [&](float u, float v) { return surface(u, v, std::lrint(v * rows)); });
}

ShapeSet make_primitives(const SphereRecipe& sphere) { return {make_shape(Sphere{.radius = sphere.radius})}; }
Mesh make_primitives(const BoxRecipe& box) { return make_box(box.size); }
Mesh make_primitives(const PlaneRecipe& plane) { return make_quad(plane.center, plane.across, plane.up); }

Mesh make_primitives(const LabelRecipe& label) {
  return make_quad(Vec3(0.0f), {label.size.x, 0, 0}, {0, label.size.y, 0});
}

Mesh make_primitives(const SectionRecipe& /*section*/) { return {}; }

Mesh make_primitives(const LatheRecipe& lathe) {
  if (!lathe.flute_depths.empty() && lathe.flute_depths.size() != lathe.profile.size()) {
    throw std::invalid_argument("flute_depths needs one number for each point of the profile");
  }
  return sweep(lathe.profile, lathe.steps, [&](float u, float v, size_t point) {
    const float depth = lathe.flute_depths.empty() ? 0.0f : lathe.flute_depths[point];
    const float flute = unit_circle(lathe.flutes * u + lathe.flute_twist * v).x;
    const Vec2 around = lathe.profile[point].x * (1.0f + depth * flute) * unit_circle(u);
    return Vec3(around.y, lathe.profile[point].y, around.x);
  });
}

Mesh make_primitives(const ExtrusionRecipe& extrusion) {
  return sweep(extrusion.profile, 1, [&](float u, float /*v*/, size_t point) {
    return Vec3(extrusion.width * (u - 0.5f), extrusion.profile[point].y, extrusion.profile[point].x);
  });
}

Mesh make_primitives(const TorusRecipe& torus) {
  const auto spine = [&](float u) {
    const Vec2 stray = torus.weave * unit_circle(torus.turns.y * u);
    return Vec3((torus.radius + stray.x) * unit_circle(torus.turns.x * u), stray.y);
  };
  return make_surface(torus.steps.x, torus.steps.y, [&](float u, float v) {
    constexpr float kNudge = 0.002f;
    const Vec3 along = normalize_or(spine(u + kNudge) - spine(u - kNudge), {0, 1, 0});
    const Vec3 outward = normalize_or(cross(along, Vec3(0, 0, 1)), {1, 0, 0});
    const Vec2 around = torus.tube_radius * unit_circle(v);
    return spine(u) + around.x * outward + around.y * cross(outward, along);
  });
}

}  // namespace

std::shared_ptr<const Geometry> make_geometry(const Recipe& recipe) {
  const auto make = [](const auto& kind) { return Geometry(make_primitives(kind)); };
  return share_with_note(std::visit(make, recipe), recipe);
}

const Recipe* recipe_of(const std::shared_ptr<const Geometry>& geometry) { return note_of<Recipe>(geometry); }

uint64_t vertex_count(const Recipe& recipe) {
  if (const auto* lathe = std::get_if<LatheRecipe>(&recipe)) return lathe->profile.size() * lathe->steps;
  if (const auto* extrusion = std::get_if<ExtrusionRecipe>(&recipe)) return 2 * extrusion->profile.size();
  if (const auto* torus = std::get_if<TorusRecipe>(&recipe)) return uint64_t{torus->steps.x} * torus->steps.y;
  return 1;
}

}  // namespace glimmer
