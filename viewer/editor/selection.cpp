#include "viewer/editor/selection.h"

#include <algorithm>

#include "glimmer/scene/subtrees.h"
#include "viewer/objects/arranging.h"

namespace glimmer::viewer {

void Selection::select_node(const Scene& scene, uint32_t node) {
  select_nodes(scene, {&node, node < scene.nodes.size() ? 1u : 0u});
}

void Selection::select_nodes(const Scene& scene, std::span<const uint32_t> nodes) {
  ++revision_;
  std::vector<NodeId> ids;
  for (const uint32_t node : nodes) {
    ids.push_back(scene.nodes[node].id);
    if (scene.nodes[node].material != kNone) material_ = scene.nodes[node].material;
  }
  ids_ = std::move(ids);
  found_ = {scene.nodes, scene.geometries, scene.playback, {nodes.begin(), nodes.end()}};
}

void Selection::toggle_node(const Scene& scene, uint32_t node) {
  std::vector<uint32_t> chosen = nodes(scene);
  if (std::erase(chosen, node) == 0) chosen.push_back(node);
  select_nodes(scene, chosen);
}

void Selection::select_material(uint32_t material) {
  ++revision_;
  material_ = material;
}

const std::vector<uint32_t>& Selection::nodes(const Scene& scene) const {
  if (found_.among == scene.nodes && found_.geometries == scene.geometries &&
      found_.geometries == scene.geometries && found_.playback == scene.playback)
    return found_.nodes;
  const auto is_in_place = [&](uint32_t node, NodeId id) {
    return node < scene.nodes.size() && scene.nodes[node].id == id;
  };
  found_ = {scene.nodes, scene.geometries, scene.playback,
            std::ranges::equal(found_.nodes, ids_, is_in_place) ? found_.nodes : find_nodes(scene, ids_)};
  ids_.clear();
  for (const uint32_t node : found_.nodes) ids_.push_back(scene.nodes[node].id);
  return found_.nodes;
}

bool Selection::contains(const Scene& scene, uint32_t node) const {
  return std::ranges::count(nodes(scene), node) > 0;
}

Bounds Selection::bounds(const Scene& scene) const {
  if (nodes(scene).empty()) return {};
  if (!found_.bounds) found_.bounds = world_bounds(scene, found_.nodes);
  return *found_.bounds;
}

uint32_t Selection::material(const Scene& scene) const {
  return scene.materials.empty() ? kNone : min(material_, scene.materials.size() - 1);
}

}  // namespace glimmer::viewer
