#include "glimmer/scene/derived/derivation.h"

namespace glimmer {

void style_points(Scene& scene, DerivationCache& cache) {
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const Node& node = scene.nodes[index];
    if (node.points == PointStyle{} || node.geometry >= scene.geometries.size()) continue;
    const SharedGeometry source = scene.geometries[node.geometry];
    const Scan* scan = source->as<Scan>();
    if (!scan || scan->has_splats()) continue;
    const PointStyle style{clamp(node.points.size, PointStyle::kLeastSize, PointStyle::kGreatestSize),
                           node.points.colors};
    const auto restyle = [&] {
      return DerivationCache::Result{std::make_shared<const Geometry>(Scan{scan->data, style, scan->cut})};
    };
    const DerivationKey key{{source}, {float_bits(style.size), static_cast<uint32_t>(style.colors)}};
    scene.nodes.edit(index).geometry = scene.geometries.push_back(cache.find_or_make(key, restyle).front());
  }
}

}  // namespace glimmer
