#include "glimmer/io/glimmer/map_frame.h"

#include "glimmer/io/glimmer/source.h"
#include "glimmer/io/import/load_options.h"
#include "glimmer/io/paths.h"

namespace glimmer {

Transform map_to_world(const Scene& scene, const Provenance& provenance, uint32_t node) {
  for (const auto& source : provenance.sources) {
    for (uint32_t index = 0; index < source->original.nodes.size(); ++index) {
      if (source->original.nodes[index].id != scene.nodes[node].id) continue;
      // Every format of voxels but the scene's own has z up.
      const UpAxis usual = lowercase_extension(source->path) == ".glimmer" ? UpAxis::Y : UpAxis::Z;
      const UpAxis up = source->options.up == UpAxis::Usual ? usual : source->options.up;
      const Transform loading = orientation(up, source->options.scale);
      const Transform loaded = world_transforms(source->original)[index];
      const Transform now = world_transforms(scene)[node];
      return now == loaded ? loading : now * inverse(loaded) * loading;
    }
  }
  return {};
}

}  // namespace glimmer
