// A pane is smooth glass that scattered light crosses in a straight line. So a shadow ray can cross it too,
// and the two ways of finding a light behind it share the credit just as they do in the open.
#pragma once

#include "glimmer/shading/bsdf/bsdf_inputs.h"
#include "glimmer/shading/bsdf/ggx.h"
#include "glimmer/shading/surface_point.h"

namespace glimmer {

/// Makes either face of a pane act as a thin sheet in air. Where it is too rough, it lets nothing straight
/// through.
GLIMMER_HD void flatten_to_pane(BsdfInputs& inputs, const Panes& panes) {
  inputs.thin_walled = true;
  inputs.from_inside = false;
  if (inputs.roughness <= panes.roughest) inputs.roughness = 0.0f;
}

/// The rest of a ray that has met a surface at `t`. It keeps its origin, by which its light is weighed.
GLIMMER_HD Ray beyond_pane(Ray ray, float t, const SurfaceGeometry& geometry) {
  constexpr float kGrazing = 0.01f;
  const float speed = max(std::abs(dot(geometry.normal, ray.direction)), kGrazing * length(ray.direction));
  ray.t_min = t * (1.0f + 8.0f * kRoundoff) + geometry.clearance / speed;
  return ray;
}

}  // namespace glimmer
