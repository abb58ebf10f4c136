#pragma once

#include "glimmer/integrator/queues.h"
#include "glimmer/shading/panes.h"

namespace glimmer::kernels {

/// Credits the light of each shadow ray that got through, and leaves those that met a pane to CrossPanes.
struct AddDirectLight {
  std::span<const PendingLight> lights;
  std::span<const uint32_t> occluders;
  std::span<PathRadiance> radiance;
  SceneView scene;
  bool may_cross_panes;
  bool solids_are_panes;
  IndexQueue at_panes;

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t occluder = occluders[index];
    if (occluder == kNone) {
      const PendingLight light = lights[index];
      radiance[light.path].add(light.radiance);
    } else if (may_cross_panes &&
               is_pane(scene.materials[scene.appearances[occluder].material], solids_are_panes)) {
      at_panes.push(index);
    }
  }
};

}  // namespace glimmer::kernels
