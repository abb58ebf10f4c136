#include "viewer/objects/object_edits.h"

#include <map>
#include <set>

#include "glimmer/math/frame.h"
#include "glimmer/scene/animation.h"
#include "glimmer/scene/hierarchy.h"
#include "glimmer/scene/recipes.h"
#include "glimmer/scene/subtrees.h"
#include "viewer/objects/names.h"

namespace glimmer::viewer {
namespace {

/// It writes only if the value changes, so that the node stays shared with the copies in the history.
void set_hidden(Scene& scene, uint32_t node, bool hidden) {
  if (scene.nodes[node].hidden != hidden) scene.nodes.edit(node).hidden = hidden;
}

bool emits(const Scene& scene, const Node& node) {
  return node.geometry != kNone && max_component(scene.materials[node.material].parameters.emission()) > 0.0f;
}

/// Gives each node from `first` on its own copy of its light, and of its material if that emits.
void unshare_lights(Scene& scene, uint32_t first) {
  std::map<uint32_t, uint32_t> material_copies;
  for (uint32_t index = first; index < scene.nodes.size(); ++index) {
    Node& node = scene.nodes.edit(index);
    if (node.light != kNone) node.light = scene.lights.push_back(scene.lights[node.light]);
    if (!emits(scene, node)) continue;
    const auto [copy, is_new] = material_copies.try_emplace(node.material);
    if (is_new) {
      const Material& material = scene.materials[node.material];
      copy->second = scene.materials.push_back({material.name + " copy", material.parameters});
    }
    node.material = copy->second;
  }
}

}  // namespace

bool gives_light(const Scene& scene, uint32_t node) {
  return scene.nodes[node].light != kNone || emits(scene, scene.nodes[node]);
}

Bounds local_bounds(const Scene& scene, uint32_t node) {
  const std::vector<bool> is_under = nodes_under(scene, node);
  std::vector<Transform> to_own(scene.nodes.size() - node);
  Bounds bounds;
  for (uint32_t index = node; index < scene.nodes.size(); ++index) {
    if (!is_under[index]) continue;
    const Node& part = scene.nodes[index];
    Transform& transform = to_own[index - node];
    if (index != node) transform = to_own[part.parent - node] * local_transform(scene, index);
    Bounds box = part.light == kNone ? Bounds{} : Bounds{transform.translation, transform.translation};
    if (part.geometry != kNone)
      box = transform_bounds(transform, scene.geometries[part.geometry]->core_bounds());
    if (is_finite(box.size())) bounds = merge(bounds, box);
  }
  return bounds;
}

PosedTransform posed_transform(const Scene& scene, uint32_t node) {
  const Node& posed = scene.nodes[node];
  return {node_to_world(scene, posed.parent) * spin_of(scene, node),
          posed.animation ? animate(posed.transform, *posed.animation, scene.playback) : posed.transform};
}

void move_posed_node(Node& node, const Transform& from, const Transform& to) {
  move_node(node, node.transform == from ? to : carried_along(node.transform, from, to));
}

SavedTransform save_transform(const Node& node) { return {node.id, node.transform, node.end_transform}; }

void restore_transform(Node& node, const SavedTransform& place) {
  node.transform = place.transform;
  node.end_transform = place.end_transform;
}

void isolate(Scene& scene, const std::vector<uint32_t>& nodes) {
  const std::vector<bool> was_hidden = hidden_nodes(scene);
  const std::vector<bool> is_under = nodes_under(scene, nodes);
  std::vector<bool> stays(scene.nodes.size());
  for (const uint32_t node : nodes) stays[node] = true;
  for (uint32_t index = scene.nodes.size(); index-- > 0;) {
    if (!is_under[index] && !was_hidden[index] && gives_light(scene, index)) stays[index] = true;
    if (stays[index] && scene.nodes[index].parent != kNone) stays[scene.nodes[index].parent] = true;
  }
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const uint32_t parent = scene.nodes[index].parent;
    if (is_under[index] && !stays[index]) continue;
    if (parent == kNone || stays[parent]) set_hidden(scene, index, !stays[index]);
  }
}

void show_all(Scene& scene) {
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) set_hidden(scene, index, false);
}

uint32_t duplicate(Scene& scene, uint32_t node, Vec3 offset) {
  const std::string name = unused_name(scene, scene.nodes[node].name);
  const Vec3 step = precise_inverse(posed_transform(scene, node).parent.linear) * offset;
  const uint32_t copy = duplicate_node(scene, node);
  unshare_lights(scene, copy);
  scene.nodes.edit(copy).name = name;
  if (is_finite(step)) move_node(scene.nodes.edit(copy), translation(step) * scene.nodes[copy].transform);
  return copy;
}

Transform aim_transform(Vec3 position, Vec3 target) {
  const Vec3 back = normalize_or(position - target, {0, 1, 0});
  const Vec3 right = normalize_or(cross(Vec3(0, 1, 0), back), frame_about(back).x);
  return {Mat3(right, cross(back, right), back), position};
}

bool can_aim(const Scene& scene, uint32_t node) {
  const Node& lamp = scene.nodes[node];
  if (lamp.light != kNone)
    return scene.lights[lamp.light].kind != LightKind::Point || scene.lights[lamp.light].profile;
  const auto* plane =
      emits(scene, lamp) ? std::get_if<PlaneRecipe>(recipe_of(scene.geometries[lamp.geometry])) : nullptr;
  return plane && normalize_or(cross(plane->across, plane->up), Vec3(0.0f)).z < -0.999f;
}

void aim(Scene& scene, uint32_t node, Vec3 target) {
  const auto [parent, local] = posed_transform(scene, node);
  const Transform now = parent * local;
  const Vec3 size(length(now.linear[0]), length(now.linear[1]), length(now.linear[2]));
  const Mat3 linear =
      precise_inverse(parent.linear) * (aim_transform(now.translation, target) * scaling(size)).linear;
  if (is_finite(linear)) move_posed_node(scene.nodes.edit(node), local, {linear, local.translation});
}

std::string unused_name(const Scene& scene, const std::string& name) {
  const size_t last = name.find_last_not_of("0123456789");
  const bool is_numbered = last != std::string::npos && last + 1 < name.size() && name[last] == ' ';
  const std::string stem = is_numbered ? name.substr(0, last) : name;
  std::set<std::string_view> taken;
  for (const Node& node : scene.nodes) {
    if (node.name.starts_with(stem)) taken.insert(node.name);
  }
  if (!taken.contains(name)) return name;
  return first_free_name(stem,
                         [&](const std::string& other) { return other == stem || taken.contains(other); });
}

}  // namespace glimmer::viewer
