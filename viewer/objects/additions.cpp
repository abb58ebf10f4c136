#include "viewer/objects/additions.h"

#include <algorithm>

#include "glimmer/math/sampling.h"
#include "glimmer/scene/grid.h"
#include "glimmer/scene/hierarchy.h"
#include "glimmer/scene/recipes.h"
#include "glimmer/scene/subject.h"
#include "viewer/objects/arranging.h"
#include "viewer/objects/object_edits.h"

namespace glimmer::viewer {
namespace {

/// How much of the world the picture's height covers at a position.
float view_height(const PlacementContext& context, Vec3 position) {
  return max(context.view.pixel_size(position) * static_cast<float>(context.view.size.height), 1e-6f);
}

void give_shape(Scene& scene, Node& node, const Recipe& recipe, const MaterialParameters& parameters) {
  node.geometry = scene.geometries.push_back(make_geometry(recipe));
  node.material = scene.materials.push_back({node.name, clamp_to_ranges(parameters)});
}

Vec3 before_focus(const PlacementContext& context, float size) {
  const float gap = min(0.75f * size, 0.5f * distance(context.focus, context.view.camera.eye));
  return context.focus - gap * camera_axes(context.view.camera).forward;
}

void make_solid(Scene& scene, Node& node, ObjectKind kind, const PlacementContext& context) {
  const float size = 0.2f * view_height(context, context.focus);
  node.transform = translation(before_focus(context, size));
  const Recipe recipe =
      kind == ObjectKind::Sphere ? Recipe(SphereRecipe{0.5f * size}) : BoxRecipe{Vec3(0.8f * size)};
  give_shape(scene, node, recipe, plastic(Vec3(0.6f), 0.35f));
}

Bounds subject_or_focus(const Scene& scene, const PlacementContext& context) {
  const Bounds subject = subject_bounds(scene);
  return subject.empty()
             ? padded({context.focus, context.focus}, Vec3(0.25f * view_height(context, context.focus)))
             : subject;
}

void make_fog(Scene& scene, Node& node, const PlacementContext& context) {
  constexpr float kOpticalDepth = 0.5f;
  const Bounds subject = subject_or_focus(scene, context);
  const Vec3 size = max(subject.size(), Vec3(0.1f * max_component(subject.size())));
  node.transform = translation(subject.center());
  give_shape(scene, node, BoxRecipe{size},
             medium(Vec3(0.0f), Vec3(kOpticalDepth / max_component(size)), 0.4f));
}

void make_cloud_node(Scene& scene, Node& node, const PlacementContext& context) {
  constexpr float kOpticalDepth = 25.0f;
  const DeclaredCells cells{{128, 80, 96}, CloudPattern{.seed = static_cast<uint32_t>(node.id), .puffs = 40}};
  const float size = 0.6f * view_height(context, context.focus);
  node.transform = translation(before_focus(context, size)) * scaling(Vec3(size));
  node.geometry = scene.geometries.push_back(std::make_shared<const Geometry>(
      std::make_shared<const Grid>(Grid{cells, centered_placement(cells.size)})));
  node.material =
      scene.materials.push_back({node.name, medium(Vec3(0.0f), Vec3(kOpticalDepth / size), 0.4f)});
}

void make_ground(Scene& scene, Node& node, const PlacementContext& context) {
  constexpr float kWidthInSubjects = 50.0f;  // The plane is so wide that framing the scene ignores it.
  const Bounds subject = subject_or_focus(scene, context);
  const float width = kWidthInSubjects * max_component(subject.size());
  node.transform = translation({subject.center().x, subject.lower.y, subject.center().z});
  give_shape(scene, node, PlaneRecipe{{width, 0, 0}, {0, 0, -width}}, lambert(Vec3(0.5f)));
}

/// A floor that sweeps up into a wall behind the subject, as a roll of paper does.
void make_curved_backdrop(Scene& scene, Node& node, const PlacementContext& context) {
  constexpr int kSteps = 32;
  const Bounds subject = subject_or_focus(scene, context);
  const float size = max_component(subject.size());
  ExtrusionRecipe sweep{.profile = {{10.0f * size, 0.0f}}, .width = 20.0f * size};
  // The rows just outside the curve keep the floor and the wall shaded flat.
  for (int step = -1; step <= kSteps + 1; ++step) {
    const int within = std::clamp(step, 0, kSteps);
    const Vec2 turn = unit_circle(0.25f * within / kSteps);
    const Vec2 beyond = 0.1f * static_cast<float>(step - within) * Vec2(-turn.x, turn.y);
    sweep.profile.push_back(size * (Vec2(-1.0f - 2.0f * turn.y, 2.0f - 2.0f * turn.x) + beyond));
  }
  sweep.profile.emplace_back(-3.0f * size, 6.0f * size);
  const Vec3 foot(subject.center().x, subject.lower.y, subject.center().z);
  const Vec3 forward = camera_axes(context.view.camera).forward;
  node.transform = aim_transform(foot, foot + size * normalize_or({forward.x, 0.0f, forward.z}, {0, 0, -1}));
  give_shape(scene, node, sweep, lambert(Vec3(0.8f)));
}

/// A large panel above and to the left of the camera, which does not see it.
void make_softbox(Scene& scene, Node& node, const PlacementContext& context) {
  constexpr float kRadiance = 6.0f;
  const CameraAxes view = camera_axes(context.view.camera);
  const float reach = min(1.2f * view_height(context, context.focus),
                          0.8f * distance(context.focus, context.view.camera.eye));
  const Vec3 position = context.focus + reach * normalize(0.8f * view.up - 0.8f * view.right - view.forward);
  const float side = 0.6f * reach;
  node.transform = aim_transform(position, context.focus);
  // Nor does its black back shade the scene.
  node.visibility = {.seen_by_camera = false, .casts_shadows = false};
  give_shape(scene, node, PlaneRecipe{{0, side, 0}, {side, 0, 0}},
             emitter(Vec3(kRadiance * std::exp2(-context.exposure))));
}

/// Places a light well in front of the focus, and of any wall or ceiling on the way.
Vec3 light_position(ObjectKind kind, const PlacementContext& context) {
  const Camera& camera = context.view.camera;
  const Vec3 forward = camera_axes(camera).forward;
  const float focus_depth = dot(context.focus - camera.eye, forward);
  float depth = focus_depth - min(0.35f * focus_depth, 0.6f * view_height(context, context.focus));
  if (context.obstacle) depth = min(depth, 0.75f * dot(*context.obstacle - camera.eye, forward));
  const Ray ray = context.view.ray(light_pixel(kind, context.view.size));
  return ray.origin + ray.direction * (depth / dot(ray.direction, forward));
}

void make_light(Scene& scene, Node& node, ObjectKind kind, const PlacementContext& context) {
  // The brightness at which a white surface that faces the light should show, and the least gain that can be
  // noticed.
  constexpr float kShownLevel = 0.8f;
  constexpr float kMinGain = 0.2f;
  const Vec3 position = light_position(kind, context);
  const float irradiance =
      kPi * max(kShownLevel - context.brightness, kMinGain) * std::exp2(-context.exposure);
  const float intensity = irradiance * length_squared(context.focus - position);
  const float size = 0.16f * view_height(context, position);
  const bool has_direction = kind != ObjectKind::PointLight && kind != ObjectKind::SphereLight;
  node.transform = has_direction ? aim_transform(position, context.focus) : translation(position);

  if (kind == ObjectKind::RectangleLight) {
    return give_shape(scene, node, PlaneRecipe{{0, size, 0}, {size, 0, 0}},
                      emitter(Vec3(intensity / square(size))));
  }
  if (kind == ObjectKind::SphereLight) {
    const float radius = 0.25f * size;
    return give_shape(scene, node, SphereRecipe{radius}, emitter(Vec3(intensity / (kPi * square(radius)))));
  }
  PunctualLight light{.name = node.name, .intensity = intensity, .inner_angle = 20.0f, .outer_angle = 30.0f};
  if (kind == ObjectKind::SpotLight) light.kind = LightKind::Spot;
  if (kind == ObjectKind::Sun)
    light = {.name = node.name, .kind = LightKind::Directional, .intensity = irradiance};
  node.light = scene.lights.push_back(clamp_light(light));
}

}  // namespace

float center_brightness(const ByteImage& picture) {
  const auto [width, height] = picture.size;
  std::vector<uint8_t> levels;
  for (uint32_t y = height / 3; y < height - height / 3; ++y) {
    for (uint32_t x = width / 3; x < width - width / 3; ++x)
      levels.push_back(std::max({picture.at(x, y).r, picture.at(x, y).g, picture.at(x, y).b}));
  }
  if (levels.empty()) return 0.0f;
  // The brightest tenth is ignored, since it may be highlights.
  const auto bright = levels.begin() + std::ssize(levels) * 9 / 10;
  std::ranges::nth_element(levels, bright);
  return srgb_to_linear(*bright / 255.0f);
}

Vec2 light_pixel(ObjectKind kind, ImageSize size) {
  return Vec2(0.2f, kind == ObjectKind::RectangleLight ? -0.2f : 0.2f) * Vec2(size.width, size.height);
}

uint32_t add_object(Scene& scene, ObjectKind kind, const PlacementContext& context) {
  Node node{.name = unused_name(scene, kObjectKindNames[static_cast<size_t>(kind)]), .id = new_node_id()};
  if (kind == ObjectKind::Sphere || kind == ObjectKind::Box) {
    make_solid(scene, node, kind, context);
  } else if (kind == ObjectKind::Ground) {
    make_ground(scene, node, context);
  } else if (kind == ObjectKind::CurvedBackdrop) {
    make_curved_backdrop(scene, node, context);
  } else if (kind == ObjectKind::Softbox) {
    make_softbox(scene, node, context);
  } else if (kind == ObjectKind::Fog) {
    make_fog(scene, node, context);
  } else if (kind == ObjectKind::Cloud) {
    make_cloud_node(scene, node, context);
  } else {
    make_light(scene, node, kind, context);
  }
  return scene.nodes.push_back(std::move(node));
}

void place_highlight(Scene& scene, uint32_t light, Vec3 point, Vec3 normal) {
  const Camera& camera = scene.camera;
  const Vec3 forward = camera_axes(camera).forward;
  const Vec3 outward =
      glm::reflect(camera.orthographic ? forward : normalize_or(point - camera.eye, forward), normal);
  const Vec3 now = world_bounds(scene, {&light, 1}).center();
  move_in_world(scene, {&light, 1}, translation(point + distance(now, point) * outward - now));
  if (can_aim(scene, light)) aim(scene, light, point);
}

}  // namespace glimmer::viewer
