#pragma once

#include "glimmer/shading/bsdf/bsdf_inputs.h"
#include "glimmer/shading/bump.h"
#include "glimmer/shading/ray_cones.h"
#include "glimmer/shading/rounded_edges.h"
#include "glimmer/shading/surface_point.h"
#include "glimmer/shading/texels.h"

namespace glimmer {

/// Has the textures at a hit filtered for the cone of a ray that has this `pdf`. A cut-out's are not, since
/// the colours of its holes would bleed into it. Nor are an emitter's where light sampling competes, since
/// that sees them sharp.
GLIMMER_HD void filter_textures(SurfacePoint& point, const SurfaceGeometry& geometry, const SceneView& scene,
                                const RayCones& cones, const Ray& ray, float t, float pdf) {
  if (cones.scale == 0.0f || (pdf > 0.0f && point.appearance().emitter != kNone)) return;
  if (scene.materials[point.appearance().material].alpha_mode == AlphaMode::Opaque)
    point.set_footprint(cones.width_at(ray, t, pdf), ray.direction, geometry);
}

/// The material at one point: its parameters times their textures. This reads what every material has, and
/// SurfaceLayers the rest.
class SurfaceMaterial {
 public:
  GLIMMER_HD SurfaceMaterial(const SceneView& scene, const SurfacePoint& point)
      : scene_(scene),
        point_(point),
        parameters_(scene.materials[point.appearance().material]),
        texels_{scene.textures, parameters_, point, point} {}

  GLIMMER_HD Vec3 base_color() const {
    return as_reflectance(parameters_.base_color * texels_.color(TextureSlot::BaseColor) *
                          Vec3(point_.color(parameters_.color_by_height)));
  }

  /// All that a plain material needs.
  GLIMMER_HD BsdfInputs plain_inputs() const {
    return {.base_color = base_color(),
            .metallic = saturate(parameters_.metallic * texels_.scalar(TextureSlot::Metallic)),
            .roughness = saturate(parameters_.roughness * texels_.scalar(TextureSlot::Roughness)),
            .specular = parameters_.specular,
            .ior = parameters_.ior};
  }

  GLIMMER_HD Vec3 emission(bool from_front) const {
    if (!from_front && !parameters_.emits_both_sides) return Vec3(0.0f);
    return max(parameters_.emission() * texels_.color(TextureSlot::Emission), Vec3(0.0f));
  }

  /// The chance that a ray meets the surface here rather than passing as if it were absent.
  GLIMMER_HD float coverage() const {
    if (parameters_.alpha_mode == AlphaMode::Opaque) return 1.0f;
    const float opacity = parameters_.opacity * texels_.scalar(TextureSlot::Opacity) * point_.color().w;
    if (parameters_.alpha_mode == AlphaMode::Blend) return saturate(opacity);
    return opacity >= parameters_.alpha_cutoff ? 1.0f : 0.0f;
  }

  /// Out of the front, in the world, with vertex normals, rounded edges, the normal map and bump applied.
  GLIMMER_HD Vec3 shading_normal(const SurfaceGeometry& geometry) const {
    const Vec3 normal = mapped_normal(geometry, TextureSlot::Normal, parameters_.normal_strength);
    if (point_.has_plain_textures() || !parameters_.needs_placing ||
        !parameters_.has_texture(TextureSlot::Bump))
      return normal;
    return bumped_normal(scene_.textures, parameters_, point_, geometry, normal);
  }

  /// The same for the clearcoat, which ignores the map and the bump of the base.
  GLIMMER_HD Vec3 clearcoat_normal(const SurfaceGeometry& geometry) const {
    return mapped_normal(geometry, TextureSlot::ClearcoatNormal, parameters_.clearcoat_normal_strength);
  }

 private:
  GLIMMER_HD Vec3 mapped_normal(const SurfaceGeometry& geometry, TextureSlot map, float strength) const {
    Vec3 normal = with_rounded_edges(point_.smooth_normal(geometry.local_normal));
    const TextureBinding& binding = parameters_.texture(map);
    if (texels_.is_placed(map)) {
      const TextureValue value = texels_.look_up(map);
      const float rise = binding.procedure == Procedure::None ? max(2.0f * value.color.z - 1.0f, 0.0f) : 1.0f;
      normal = normalize_or(strength * texels_.direction_of(value, map, normal) + rise * normal, normal);
    } else if (binding.texture != kNone) {
      const Vec3 lean = 2.0f * texels_.color(map) - 1.0f;
      const TangentPair tangents = point_.tangents(normal, binding.uv_set);
      const Vec3 sideways = strength * (lean.x * tangents.right + lean.y * tangents.up);
      normal = normalize_or(sideways + max(lean.z, 0.0f) * normal, normal);
    }
    return normalize_or(point_.instance().scaled_world_normal(normal), geometry.normal);
  }

  GLIMMER_HD Vec3 with_rounded_edges(Vec3 normal) const {
    if (point_.has_plain_textures() || !scene_.sharp_edges || parameters_.edge_radius == 0.0f) return normal;
    const uint32_t geometry = point_.instance().geometry;
    const SharpEdges sharp = scene_.sharp_edges[geometry];
    if (!sharp.starts) return normal;
    const Vec3 scales = point_.axis_scales();
    const FilletPoint at{point_.primitive(), scales, point_.local_position() * scales,
                         normalize_or(normal / scales, normal), parameters_.edge_radius};
    return normalize_or(rounded_normal(scene_.geometries[geometry], sharp, at) * scales, normal);
  }

  const SceneView& scene_;
  const SurfacePoint& point_;
  const MaterialParameters& parameters_;
  Texels<const SurfacePoint&> texels_;
};

}  // namespace glimmer
