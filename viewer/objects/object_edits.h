// What the Object menu does to a scene.
#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// Whether the node itself carries a light or has a material that emits.
bool gives_light(const Scene& scene, uint32_t node);

/// The bounds of the node and all below it, in the node's own space. A light counts as a point.
Bounds local_bounds(const Scene& scene, uint32_t node);

/// A node's transform to the world at the current time, as the product parent * local.
struct PosedTransform {
  Transform parent;  ///< It includes the turntable's spin.
  Transform local;   ///< It includes the node's animation.
};

PosedTransform posed_transform(const Scene& scene, uint32_t node);

/// Moves the node, together with its motion, so that its PosedTransform::local changes from `from` to `to`.
void move_posed_node(Node& node, const Transform& from, const Transform& to);

/// A node's transforms before a drag. It names the node by id, so it stays valid if a reload renumbers the
/// nodes meanwhile.
struct SavedTransform {
  NodeId id = 0;
  Transform transform;
  std::optional<Transform> end_transform;
};

SavedTransform save_transform(const Node& node);
void restore_transform(Node& node, const SavedTransform& place);

/// Shows the nodes, and hides everything else except the lights and their ancestors.
void isolate(Scene& scene, const std::vector<uint32_t>& nodes);
void show_all(Scene& scene);

/// Copies the node and all below it, and moves the copy by `offset` in the world. It shares meshes and
/// materials, but has lights of its own. Returns the copy.
uint32_t duplicate(Scene& scene, uint32_t node, Vec3 offset);

/// A transform at `position` whose -z points at the target and whose x is horizontal.
Transform aim_transform(Vec3 position, Vec3 target);

/// Whether the node shines along its -z, as a spot, a sun or a rectangle light does.
bool can_aim(const Scene& scene, uint32_t node);
/// Turns the node about its origin to shine at the target, and keeps its scale.
void aim(Scene& scene, uint32_t node, Vec3 target);

/// Returns `name` if no node has it, and otherwise a numbered name such as "Box 2".
std::string unused_name(const Scene& scene, const std::string& name);

}  // namespace glimmer::viewer
