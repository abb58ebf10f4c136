#include "glimmer/io/gltf/node_tree.h"

#include <glm/gtc/quaternion.hpp>

namespace glimmer::gltf {
namespace {

constexpr std::string_view kNotATree = "it has two parents, or is its own ancestor";

PreciseTransform from_parts(const JsonView& node) {
  return {glm::dmat3(rest_transform(rest_values(node)).linear), node["translation"].vector(DVec3(0.0))};
}

/// Recomputes the rotation in doubles. In floats, its rounding would move a point on the earth's surface by a
/// metre.
void refine_rotation(const JsonView& node, PreciseTransform& transform) {
  const glm::dvec4 turn = node["rotation"].vector(glm::dvec4(0.0));
  if (node["matrix"] || length(turn) == 0.0) return;
  transform.linear = glm::mat3_cast(normalize(glm::dquat(turn.w, turn.x, turn.y, turn.z)));
  const DVec3 scale = node["scale"].vector(DVec3(1.0));
  for (int axis = 0; axis < 3; ++axis) transform.linear[axis] *= scale[axis];
}

/// CESIUM_RTC gives the earth-centred place of the model's origin, with z up.
DVec3 model_center(const Document& document) {
  const DVec3 center = extension_of(document.root(), "CESIUM_RTC")["center"].vector(DVec3(0.0));
  return {center.x, center.z, -center.y};
}

PreciseTransform local_transform(const JsonView& node) {
  if (!node["matrix"]) return from_parts(node);
  std::array<double, 16> numbers{};
  node["matrix"].read(numbers);
  const auto column = [&](size_t first) {
    return DVec3(numbers[first], numbers[first + 1], numbers[first + 2]);
  };
  return {glm::dmat3(column(0), column(4), column(8)), column(12)};
}

}  // namespace

Quaternion unit_rotation(Vec4 numbers) {
  const float size = length(numbers);
  return size == 0.0f ? Quaternion(0, 0, 0, 1) : numbers / size;
}

NodeAnimation rest_values(const JsonView& node) {
  return {node["translation"].vector(Vec3(0.0f)), unit_rotation(node["rotation"].vector(Vec4(0, 0, 0, 1))),
          node["scale"].vector(Vec3(1.0f))};
}

NodeTree::NodeTree(const Document& document) {
  const JsonView all = document.root()["nodes"];
  nodes.reserve(all.size());
  for (const JsonView& node : all.items()) {
    const PreciseTransform transform = local_transform(node);
    if (!is_finite(Mat3(transform.linear)) || !is_finite(Vec3(transform.translation)))
      node.fail("its transform is not finite");
    nodes.push_back({.json = node, .to_parent = transform});
  }
  for (uint32_t index = 0; index < nodes.size(); ++index) {
    for (const JsonView& reference : nodes[index].json["children"].items()) {
      Entry& child = nodes[nodes[index].children.emplace_back(reference.index_in(all))];
      if (child.parent != kNone) child.json.fail(kNotATree);
      child.parent = index;
    }
  }
  for (uint32_t index = 0; index < nodes.size(); ++index) {
    if (nodes[index].parent == kNone) roots.push_back(index);
  }
  constexpr double kSurveyed = 65536.0;
  if (std::ranges::any_of(nodes,
                          [](const Entry& node) { return length(node.to_parent.translation) > kSurveyed; })) {
    for (Entry& node : nodes) refine_rotation(node.json, node.to_parent);
  }
  const DVec3 center = model_center(document);
  for (const uint32_t root : roots) nodes[root].to_parent.translation += center;

  std::vector<bool> has_root(nodes.size());
  for (const uint32_t index : walk(roots)) {
    Entry& node = nodes[index];
    node.to_world = node.parent == kNone ? node.to_parent : nodes[node.parent].to_world * node.to_parent;
    has_root[index] = true;
  }
  for (uint32_t index = 0; index < nodes.size(); ++index) {
    if (has_root[index]) continue;
    uint32_t in_cycle = index;
    for (size_t step = 0; step < nodes.size(); ++step) in_cycle = nodes[in_cycle].parent;
    nodes[in_cycle].json.fail(kNotATree);
  }
}

std::vector<uint32_t> NodeTree::walk(std::span<const uint32_t> tops) const {
  std::vector<uint32_t> order;
  std::vector<bool> visited(nodes.size());
  // A chain of nodes can be too long to recurse on.
  std::vector<uint32_t> pending(tops.rbegin(), tops.rend());
  while (!pending.empty()) {
    const uint32_t index = order.emplace_back(pending.back());
    pending.pop_back();
    if (visited[index]) nodes[index].json.fail(kNotATree);
    visited[index] = true;
    pending.insert(pending.end(), nodes[index].children.rbegin(), nodes[index].children.rend());
  }
  return order;
}

}  // namespace glimmer::gltf
