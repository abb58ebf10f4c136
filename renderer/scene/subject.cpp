#include "glimmer/scene/subject.h"

#include <algorithm>

#include "glimmer/scene/recipes.h"
#include "glimmer/scene/subtrees.h"

namespace glimmer {
namespace {

float longest_side(const PlacedNode& placed) { return max_component(placed.bounds.size()); }

/// A sphere or a plane. A model's one large mesh is its subject, however small the parts beside it.
bool is_simple_shape(const Scene& scene, const Node& node) {
  const std::shared_ptr<const Geometry>& geometry = scene.geometries[node.geometry];
  return (geometry->as<ShapeSet>() && geometry->primitive_count() == 1) ||
         std::get_if<PlaneRecipe>(recipe_of(geometry));
}

/// A model's glowing parts belong to it, but a glowing ball or rectangle has been put there to light it.
bool is_stage_light(const Scene& scene, const Node& node) {
  return is_lamp(scene, node) && node.light == kNone &&
         scene.geometries[node.geometry]->primitive_count() <= 2;
}

/// Drops the largest of the nodes that `may_go`, if it is over `ratio` times as large as all the others.
/// Returns that node, or kNone.
template <class Predicate>
uint32_t drop_if_dwarfing(std::vector<PlacedNode>& nodes, float ratio, Predicate may_go) {
  const auto largest = std::ranges::max_element(
      nodes, {}, [&](const PlacedNode& placed) { return may_go(placed) ? longest_side(placed) : -1.0f; });
  if (nodes.size() < 2 || !may_go(*largest)) return kNone;
  const uint32_t candidate = largest->node;
  Bounds rest;
  for (const PlacedNode& placed : nodes) {
    if (placed.node != candidate) rest = merge(rest, placed.bounds);
  }
  if (longest_side(*largest) <= ratio * max_component(rest.size())) return kNone;
  nodes.erase(largest);
  return candidate;
}

struct Stage {
  std::vector<PlacedNode> subject;
  uint32_t backdrop = kNone;
};

Stage find_stage(const Scene& scene) {
  constexpr float kGroundRatio = 20.0f;
  constexpr float kSweepRatio = 8.0f;
  Stage stage{staged_objects(scene)};
  drop_if_dwarfing(stage.subject, kGroundRatio, [&](const PlacedNode& placed) {
    return is_simple_shape(scene, scene.nodes[placed.node]);
  });
  stage.backdrop = drop_if_dwarfing(stage.subject, kSweepRatio, [&](const PlacedNode& placed) {
    return recipe_of<ExtrusionRecipe>(scene, placed.node) != nullptr;
  });
  return stage;
}

}  // namespace

std::vector<PlacedNode> placed_nodes(const Scene& scene) {
  const std::vector<Transform> transforms = world_transforms(scene);
  const std::vector<bool> hidden = hidden_nodes(scene);
  std::vector<PlacedNode> placed;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    if (scene.nodes[index].geometry == kNone || hidden[index]) continue;
    if (transforms[index].linear == Mat3(0.0f))
      continue;  // Exporters hide things by scaling them to nothing.
    const Bounds box =
        transform_bounds(transforms[index], scene.geometries[scene.nodes[index].geometry]->core_bounds());
    if (is_finite(box.size())) placed.push_back({index, transforms[index], box});
  }
  return placed;
}

std::vector<PlacedNode> staged_objects(const Scene& scene) {
  constexpr float kDomeRatio = 3.0f;
  const std::vector<Visibility> visibilities = node_visibilities(scene);
  std::vector<PlacedNode> nodes = placed_nodes(scene);
  const auto is_staging = [&](const PlacedNode& placed) {
    return !visibilities[placed.node].seen_by_camera || is_stage_light(scene, scene.nodes[placed.node]);
  };
  std::erase_if(nodes, [&](const PlacedNode& placed) { return recipe_of<LabelRecipe>(scene, placed.node); });
  if (!std::ranges::all_of(nodes, is_staging)) std::erase_if(nodes, is_staging);
  drop_if_dwarfing(nodes, kDomeRatio,
                   [&](const PlacedNode& placed) { return !visibilities[placed.node].casts_shadows; });
  return nodes;
}

uint32_t curved_backdrop(const Scene& scene) {
  // The window asks in every frame, and few scenes have an extrusion.
  const auto is_extrusion = [](const std::shared_ptr<const Geometry>& geometry) {
    return std::get_if<ExtrusionRecipe>(recipe_of(geometry)) != nullptr;
  };
  return std::ranges::any_of(scene.geometries, is_extrusion) ? find_stage(scene).backdrop : kNone;
}

Bounds subject_bounds(const Scene& scene) {
  Bounds bounds;
  for (const PlacedNode& placed : find_stage(scene).subject) bounds = merge(bounds, placed.bounds);
  return bounds;
}

}  // namespace glimmer
