#include "viewer/objects/markings.h"

#include "glimmer/scene/hierarchy.h"
#include "glimmer/scene/recipes.h"
#include "glimmer/scene/subject.h"
#include "glimmer/scene/subtrees.h"
#include "viewer/objects/arranging.h"
#include "viewer/objects/object_edits.h"

namespace glimmer::viewer {
namespace {

/// Whichever of the node's axes, either way, is nearest to `direction`.
Vec3 nearest_own_axis(const Scene& scene, uint32_t node, Vec3 direction) {
  const Mat3 axes = node_to_world(scene, node).linear;
  Vec3 nearest(0.0f);
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 candidate = facing(normalize_or(axes[axis], Vec3(0.0f)), direction);
    if (dot(candidate, direction) > dot(nearest, direction)) nearest = candidate;
  }
  return nearest;
}

/// Its lengths are the world's, whatever the parent's scale.
Transform placed_under(const Scene& scene, uint32_t parent, Vec3 position, Vec3 z, Vec3 up) {
  const Vec3 right = normalize_or(cross(up, z), normalize_or(cross(Vec3(z.y, z.z, -z.x), z), {1, 0, 0}));
  return inverse(node_to_world(scene, parent)) * Transform{Mat3(right, cross(z, right), z), position};
}

/// On a level surface, a label lines up with the side of the object that is toward the camera.
Transform label_transform(const Scene& scene, uint32_t parent, const Pick& spot) {
  const CameraAxes view = camera_axes(scene.camera);
  const Vec3 away = view.up + view.forward - spot.normal * dot(spot.normal, view.up + view.forward);
  const Vec3 up = std::abs(spot.normal.y) > 0.9f ? nearest_own_axis(scene, parent, away) : Vec3(0, 1, 0);
  return placed_under(scene, parent, spot.position, spot.normal, up);
}

}  // namespace

bool is_marking(const Scene& scene, uint32_t node) {
  return recipe_of<LabelRecipe>(scene, node) || recipe_of<SectionRecipe>(scene, node);
}

uint32_t surface_owner(const Scene& scene, uint32_t node) {
  return node != kNone && is_marking(scene, node) ? scene.nodes[node].parent : node;
}

uint32_t add_label(Scene& scene, const Pick& spot, const Texture& texture) {
  constexpr uint8_t kAlpha = 3;
  const uint32_t parent = surface_owner(scene, spot.node);
  const Bounds object = parent == kNone ? subject_bounds(scene) : world_bounds(scene, {&parent, 1});
  const float side = 0.3f * min(max_component(object.size()), distance(scene.camera.eye, spot.position));
  const float aspect = texture.image.size().aspect();
  const LabelRecipe label{side * Vec2(min(aspect, 1.0f), min(1.0f / aspect, 1.0f)), 0.2f * side};

  Texture clamped = texture;
  clamped.sampling.wrap_u = clamped.sampling.wrap_v = Wrap::Clamp;
  MaterialParameters ink{.base_color = Vec3(1.0f), .roughness = 0.4f, .alpha_mode = AlphaMode::Blend};
  ink.texture(TextureSlot::BaseColor).texture = scene.textures.push_back(std::move(clamped));
  ink.texture(TextureSlot::Opacity) = {.texture = ink.texture(TextureSlot::BaseColor).texture,
                                       .channel = kAlpha};
  const std::string name = unused_name(scene, "Label");
  return scene.nodes.push_back({.name = name,
                                .parent = parent,
                                .transform = label_transform(scene, parent, spot),
                                .geometry = scene.geometries.push_back(make_geometry(label)),
                                .material = scene.materials.push_back({name, ink}),
                                .id = new_node_id()});
}

uint32_t place_label(Scene& scene, uint32_t label, const Pick& spot) {
  const uint32_t parent = surface_owner(scene, spot.node);
  if (parent != kNone && nodes_under(scene, label)[parent]) return label;
  const Mat3 before = node_to_world(scene, label).linear;
  const Transform transform = label_transform(scene, parent, spot) *
                              scaling({length(before[0]), length(before[1]), length(before[2])});
  scene.nodes.edit(label).parent = parent;
  scene.nodes.edit(label).transform = transform;
  return rearrange_nodes(scene)[label];
}

uint32_t add_section(Scene& scene, uint32_t target) {
  const Vec3 middle = (target == kNone ? subject_bounds(scene) : world_bounds(scene, {&target, 1})).center();
  const Vec3 to_eye = -camera_axes(scene.camera).forward;
  const Vec3 facing_eye = nearest_own_axis(scene, target, to_eye * Vec3(1.0f, 0.2f, 1.0f));
  const std::string name = unused_name(scene, "Section");
  return scene.nodes.push_back(
      {.name = name,
       .parent = target,
       .transform =
           placed_under(scene, target, is_finite(middle) ? middle : Vec3(0.0f), facing_eye, {0, 1, 0}),
       .geometry = scene.geometries.push_back(make_geometry(SectionRecipe{})),
       .material = scene.materials.push_back({name, plastic({0.6f, 0.04f, 0.02f}, 0.5f)}),
       .id = new_node_id()});
}

uint32_t add_crop(Scene& scene, uint32_t target) {
  constexpr float kShare = 0.8f;
  Bounds box = target == kNone ? subject_bounds(scene) : world_bounds(scene, {&target, 1});
  if (box.empty()) box = {Vec3(-0.5f), Vec3(0.5f)};
  Transform to_world = scaling(max(kShare * box.size(), Vec3(0.1f * max_component(box.size()))));
  to_world.translation = box.center();
  const uint32_t crop = add_section(scene, target);
  Node& node = scene.nodes.edit(crop);
  node.transform = inverse(node_to_world(scene, target)) * to_world;
  scene.geometries.edit(node.geometry) = make_geometry(SectionRecipe{.caps = Caps::None, .crop = true});
  scene.materials.edit(node.material).name = node.name = unused_name(scene, "Crop");
  return crop;
}

}  // namespace glimmer::viewer
