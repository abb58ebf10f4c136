#pragma once

#include "glimmer/accel/bvh_view.h"
#include "glimmer/integrator/backdrop_view.h"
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

  /// Whether it takes more than the plain kernels: rays need their times, and every hit is shaded as layered.
  GLIMMER_HD bool is_general() const { return bvh.variant == TraceVariant::General; }
};

}  // namespace glimmer
