#include "viewer/objects/arranging.h"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "glimmer/scene/animation.h"
#include "glimmer/scene/hierarchy.h"
#include "glimmer/scene/origin.h"
#include "glimmer/scene/subject.h"
#include "glimmer/scene/subtrees.h"
#include "viewer/objects/markings.h"
#include "viewer/objects/object_edits.h"

namespace glimmer::viewer {
namespace {

/// Points that stand for a node, in its own space. The corners of its box would stick out beyond a round
/// shape.
std::vector<Vec3> sample_points(const Scene& scene, const Node& node) {
  constexpr size_t kMostPoints = 64;
  if (node.geometry == kNone) return {Vec3(0.0f)};
  const Geometry& geometry = *scene.geometries[node.geometry];
  const Mesh* mesh = geometry.as<Mesh>();
  if (!mesh) return {geometry.core_bounds().center()};
  std::vector<Vec3> points;
  for (size_t vertex = 0; vertex < mesh->positions.size(); vertex += mesh->positions.size() / kMostPoints + 1)
    points.push_back(mesh->positions[vertex]);
  return points;
}

uint32_t shared_ancestor(const Scene& scene, std::span<const uint32_t> nodes) {
  uint32_t ancestor = scene.nodes[nodes.front()].parent;
  for (const uint32_t node : nodes) {
    // A parent always comes before its children, so the later of two cannot be above the other.
    for (uint32_t above = scene.nodes[node].parent; above != ancestor;) {
      if (above == kNone || ancestor == kNone) return kNone;
      uint32_t& later = above > ancestor ? above : ancestor;
      later = scene.nodes[later].parent;
    }
  }
  return ancestor;
}

/// It leaves the nodes in their order, so the scene has yet to be rearranged.
void link_to_parent(Scene& scene, std::span<const uint32_t> nodes, uint32_t parent) {
  Scene still = scene;
  still.playback.turntable = {};  // It turns a node alike under any parent.
  const Transform new_space = node_to_world(still, parent);
  for (const uint32_t node : nodes) {
    const Transform old_space = node_to_world(still, still.nodes[node].parent);
    const Transform change = inverse(new_space) * old_space;
    scene.nodes.edit(node).parent = parent;
    if (old_space != new_space && is_finite(change.linear))
      change_parent_space(scene.nodes.edit(node), change);
  }
}

}  // namespace

Bounds world_bounds(const Scene& scene, std::span<const uint32_t> nodes) {
  const std::vector<Transform> transforms = world_transforms(scene);
  Bounds bounds;
  for (const uint32_t node : surfaces_under(scene, nodes)) {
    const Bounds box =
        transform_bounds(transforms[node], scene.geometries[scene.nodes[node].geometry]->core_bounds());
    if (is_finite(box.size())) bounds = merge(bounds, box);
  }
  if (!bounds.empty()) return bounds;
  for (const uint32_t node : nodes) bounds = merge(bounds, transforms[node].translation);
  return bounds;
}

std::vector<uint32_t> surfaces_under(const Scene& scene, std::span<const uint32_t> nodes) {
  const std::vector<bool> under = nodes_under(scene, nodes);
  std::vector<uint32_t> surfaces;
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (!under[node] || scene.nodes[node].geometry == kNone) continue;
    if (!is_marking(scene, node) || std::ranges::count(nodes, node) > 0) surfaces.push_back(node);
  }
  return surfaces;
}

std::vector<uint32_t> nodes_wearing(const Scene& scene, std::span<const uint32_t> materials) {
  const std::set<uint32_t> wanted(materials.begin(), materials.end());
  std::vector<uint32_t> nodes;
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].geometry != kNone && wanted.contains(scene.nodes[node].material))
      nodes.push_back(node);
  }
  return nodes;
}

std::vector<uint32_t> nodes_in_box(const Scene& scene, const Projection& view, Vec2 corner, Vec2 opposite) {
  const std::vector<Transform> transforms = world_transforms(scene);
  const std::vector<bool> hidden = hidden_nodes(scene);
  std::vector<uint32_t> inside;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const Node& node = scene.nodes[index];
    if (hidden[index] || (node.geometry == kNone && node.light == kNone)) continue;
    const std::vector<Vec3> points = sample_points(scene, node);
    const auto is_inside = [&](Vec3 point) {
      const std::optional<Vec2> pixel = view.pixel(transform_point(transforms[index], point));
      return pixel && glm::clamp(*pixel, glm::min(corner, opposite), glm::max(corner, opposite)) == *pixel;
    };
    if (!points.empty() && std::ranges::all_of(points, is_inside)) inside.push_back(index);
  }
  return inside;
}

uint32_t main_model(const Scene& scene) {
  const Vec3 subject = subject_bounds(scene).size();
  const std::vector<PlacedNode> objects = staged_objects(scene);
  const auto largest = std::ranges::max_element(objects, {}, [&](const PlacedNode& placed) {
    const float side = max_component(placed.bounds.size());
    return side > max_component(subject) ? 0.0f : side;
  });
  return largest == objects.end() ? kNone : root_of(scene, largest->node);
}

void move_in_world(Scene& scene, std::span<const uint32_t> nodes, const Transform& change) {
  for (const uint32_t node : topmost_nodes(scene, nodes)) {
    const auto [parent, local] = posed_transform(scene, node);
    const Transform moved = change.linear == Mat3(1.0f)
                                ? translation(precise_inverse(parent.linear) * change.translation) * local
                                : inverse(parent) * change * parent * local;
    if (is_finite(moved.linear) && is_finite(moved.translation))
      move_posed_node(scene.nodes.edit(node), local, moved);
  }
}

void reparent_nodes(Scene& scene, std::span<const uint32_t> nodes, uint32_t parent) {
  if (parent != kNone && nodes_under(scene, nodes)[parent])
    throw std::invalid_argument("an object cannot go into itself");
  link_to_parent(scene, topmost_nodes(scene, nodes), parent);
  rearrange_nodes(scene);
}

uint32_t group_nodes(Scene& scene, std::span<const uint32_t> nodes) {
  std::vector<uint32_t> members = topmost_nodes(scene, nodes);
  std::erase_if(members, [&](uint32_t node) { return is_marking(scene, node); });
  if (members.empty())
    throw std::invalid_argument("a label or a section stays with the object that it acts on");
  Node group{
      .name = unused_name(scene, "Group"), .parent = shared_ancestor(scene, members), .id = new_node_id()};
  group.origin = parent_origin(scene, group);
  const uint32_t added = scene.nodes.push_back(std::move(group));
  link_to_parent(scene, members, added);
  return rearrange_nodes(scene)[added];
}

std::vector<uint32_t> ungroup_node(Scene& scene, uint32_t group) {
  const Node parent = scene.nodes[group];
  const bool is_empty = parent.geometry == kNone && parent.light == kNone;
  if (is_empty && (parent.animation || parent.end_transform))
    throw std::invalid_argument("'" + parent.name + "' is animated, and its parts would stop moving");
  std::vector<uint32_t> children;
  for (uint32_t node = group; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].parent != group) continue;
    if (!is_marking(scene, node)) {
      children.push_back(node);
    } else if (is_empty) {
      throw std::invalid_argument("'" + scene.nodes[node].name +
                                  "' acts on this group; drag it onto one of the parts, or delete it, first");
    }
  }
  for (const uint32_t index : children) {
    Node& child = scene.nodes.edit(index);
    child.hidden |= parent.hidden;
    for (const VisibilityField& field : kVisibilityFields)
      child.visibility.*field.member &= parent.visibility.*field.member;
  }
  link_to_parent(scene, children, parent.parent);
  const std::vector<uint32_t> indices = rearrange_nodes(scene, {&group, is_empty ? 1u : 0u});
  for (uint32_t& child : children) child = indices[child];
  return children;
}

}  // namespace glimmer::viewer
