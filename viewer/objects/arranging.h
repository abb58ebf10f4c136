// Finding, grouping and moving several nodes at once.
#pragma once

#include <span>

#include "glimmer/engine/projection.h"
#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// Of these nodes and all below them. What has no extent counts as a point, if there is nothing else.
Bounds world_bounds(const Scene& scene, std::span<const uint32_t> nodes);

/// Those with geometry among these and all below them, in order. A label or a section counts only if it is
/// one of `nodes` itself.
std::vector<uint32_t> surfaces_under(const Scene& scene, std::span<const uint32_t> nodes);

/// Those with geometry that have one of these materials, in order.
std::vector<uint32_t> nodes_wearing(const Scene& scene, std::span<const uint32_t> materials);

/// The shown objects and lights that lie within a box of pixels.
std::vector<uint32_t> nodes_in_box(const Scene& scene, const Projection& view, Vec2 corner, Vec2 opposite);

/// The root above the scene's largest object, or kNone. A ground or a lamp does not count.
uint32_t main_model(const Scene& scene);

/// Applies `change`, which is in the world's space, once to each of the nodes and all below them.
void move_in_world(Scene& scene, std::span<const uint32_t> nodes, const Transform& change);

/// The nodes keep their places in the world. Throws std::invalid_argument if `parent` is among them or below
/// them.
void reparent_nodes(Scene& scene, std::span<const uint32_t> nodes, uint32_t parent);

/// Puts them under a new node, below the nearest ancestor that they share. Returns that node. Labels and
/// sections stay with what they act on, and it throws std::invalid_argument if there is nothing else.
uint32_t group_nodes(Scene& scene, std::span<const uint32_t> nodes);

/// Moves a node's children up beside it, and removes it unless it has a shape or a light. Returns them. They
/// stay as hidden as they were. Throws std::invalid_argument if an animation, a label or a section would go
/// with the node.
std::vector<uint32_t> ungroup_node(Scene& scene, uint32_t group);

}  // namespace glimmer::viewer
