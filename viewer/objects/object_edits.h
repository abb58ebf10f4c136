// What the Object menu does to a scene.
#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// Whether the node itself carries a light or has a material that emits.
bool gives_light(const Scene& scene, uint32_t node);

/// Of the node and all below it, in the node's own space. A light counts as a point.
Bounds local_bounds(const Scene& scene, uint32_t node);

/// A node where the playback has taken it, as two steps from its own space to the world.
struct PosedTransform {
  Transform parent;  ///< With the turntable's spin.
  Transform local;   ///< With the node's animation.
};

PosedTransform posed_transform(const Scene& scene, uint32_t node);

/// Moves the node, with all its motion, so that its stance goes from one `local` to another.
void move_posed_node(Node& node, const Transform& from, const Transform& to);

/// Where a node was put. It holds no index, so it stays good if a reload renumbers the scene during a drag.
struct SavedTransform {
  NodeId id = 0;
  Transform transform;
  std::optional<Transform> end_transform;
};

SavedTransform save_transform(const Node& node);
void restore_transform(Node& node, const SavedTransform& place);

/// Shows the node, and hides all else but the lights and the nodes above those.
void isolate(Scene& scene, uint32_t node);
void show_all(Scene& scene);

/// Copies the node and all below it, and moves the copy by `offset` in the world. It shares meshes and
/// materials, but has lights of its own. Returns the copy.
uint32_t duplicate(Scene& scene, uint32_t node, Vec3 offset);

/// At `position`, with -z toward the target and x level.
Transform aim_transform(Vec3 position, Vec3 target);

/// Whether it shines along its -z: a spot, a sun or a rectangle light.
bool can_aim(const Scene& scene, uint32_t node);
/// Turns it about its origin. It keeps its size.
void aim(Scene& scene, uint32_t node, Vec3 target);

/// `name` if no node has it, and otherwise such as "Box 2".
std::string unused_name(const Scene& scene, const std::string& name);

}  // namespace glimmer::viewer
