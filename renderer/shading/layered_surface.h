#pragma once

#include "glimmer/shading/bsdf/principled_bsdf.h"
#include "glimmer/shading/path_vertex.h"
#include "glimmer/shading/surface_layers.h"
#include "glimmer/shading/surface_material.h"

namespace glimmer {

/// A hit on a material of any kind, with all of its textures read.
struct LayeredSurface {
  Vec3 wo;
  PathVertex vertex;
  BsdfInputs inputs;

  GLIMMER_HD LayeredSurface(const SceneView& scene, const SurfacePoint& point,
                            const SurfaceGeometry& geometry, Vec3 toward_viewer)
      : wo(toward_viewer),
        vertex(point, geometry, SurfaceMaterial(scene, point).shading_normal(geometry), wo),
        inputs(SurfaceMaterial(scene, point).plain_inputs()) {
    const SurfaceLayers layers(scene, point);
    layers.add_to(inputs);
    inputs.from_inside = dot(geometry.normal, wo) <= 0.0f;
    if (const SurfaceLayers::Anisotropy anisotropy = layers.anisotropy(geometry);
        anisotropy.strength > 0.0f) {
      inputs.anisotropy = anisotropy.strength;
      vertex.align_frame(anisotropy.direction);
    }
    if (inputs.clearcoat > 0.0f) {
      const Vec3 normal = SurfaceMaterial(scene, point).clearcoat_normal(geometry);
      inputs.clearcoat_normal = vertex.frame().to_local(vertex.usable_normal(normal, wo));
    }
  }

  GLIMMER_HD PrincipledBsdf bsdf(const AlbedoTables& tables) const {
    return {inputs, vertex.frame().to_local(wo), tables};
  }
};

}  // namespace glimmer
