// Where two surfaces lie in the same place, rounding decides which one a ray meets. A decal then shows in
// speckles, and a ray that leaves a glass misses the drink that touches it.
#pragma once

#include "glimmer/engine/device_scene/conditioning.h"
#include "glimmer/engine/device_scene/instance_table.h"
#include "glimmer/integrator/world.h"

namespace glimmer {

/// Fires short rays through some points of each of the `probed` instances, at most `most_probes` in all, and
/// says what has to move if they meet another surface there. A decal moves in front of its wall, a liquid
/// into its vessel, and glass off what it stands on.
std::vector<SurfaceOffset> find_coincident_surfaces(const Device& device, const Tracer& tracer,
                                                    const SceneView& view, const Scene& scene,
                                                    const InstanceTable& instances,
                                                    std::span<const uint32_t> probed, uint32_t most_probes);

}  // namespace glimmer
