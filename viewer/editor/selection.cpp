#include "viewer/editor/selection.h"

namespace glimmer::viewer {

void Selection::select_node(const Scene& scene, uint32_t node) {
  ++revision_;
  last_seen_at_ = node < scene.nodes.size() ? node : kNone;
  if (last_seen_at_ == kNone) return;
  id_ = scene.nodes[node].id;
  if (scene.nodes[node].material != kNone) material_ = scene.nodes[node].material;
}

void Selection::select_material(uint32_t material) {
  ++revision_;
  material_ = material;
}

uint32_t Selection::node(const Scene& scene) const {
  if (last_seen_at_ == kNone) return kNone;
  if (last_seen_at_ < scene.nodes.size() && scene.nodes[last_seen_at_].id == id_) return last_seen_at_;
  last_seen_at_ = kNone;
  for (uint32_t index = 0; index < scene.nodes.size() && last_seen_at_ == kNone; ++index) {
    if (scene.nodes[index].id == id_) last_seen_at_ = index;
  }
  return last_seen_at_;
}

uint32_t Selection::material(const Scene& scene) const {
  return scene.materials.empty() ? kNone : min(material_, scene.materials.size() - 1);
}

}  // namespace glimmer::viewer
