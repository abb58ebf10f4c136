#pragma once

#include "glimmer/accel/bvh_view.h"
#include "glimmer/integrator/backdrop_view.h"
#include "glimmer/scene/settings.h"
#include "glimmer/shading/interior.h"
#include "glimmer/shading/lights/lights.h"

namespace glimmer {

/// Everything that paths are traced through.
struct World {
  BvhView bvh;
  SceneView scene;
  Lights lights;
  BackdropView backdrop;
  bool has_panes = false;
  bool has_media = false;  ///< In solids, or as instances of their own.
  bool has_solids = false;
  bool has_clear_surfaces = false;
  Interior around_camera;

  /// Whether it takes more than the plain kernel, so that every hit is shaded as layered.
  GLIMMER_HD bool is_general() const { return bvh.variant == TraceVariant::General || scene.visibilities; }

  BounceLimits bounce_limits(const PathSettings& settings) const {
    const BounceLimits limits = settings.bounce_limits();
    return {limits.opaque, has_clear_surfaces ? limits.total : limits.opaque};
  }
};

}  // namespace glimmer
