#pragma once

#include "glimmer/shading/bsdf/principled_bsdf.h"
#include "glimmer/shading/surface_point.h"

namespace glimmer {

/// The material at one point: its parameters times their textures.
class SurfaceMaterial {
 public:
  GLIMMER_HD SurfaceMaterial(const SceneView& scene, const SurfacePoint& point)
      : textures_(scene.textures), point_(point), parameters_(scene.materials[point.appearance().material]) {}

  GLIMMER_HD BsdfInputs bsdf_inputs(bool from_inside) const {
    const MaterialParameters& p = parameters_;
    const Vec3 tint(texel(TextureSlot::BaseColor) * point_.color());
    return {.base_color = min(max(p.base_color * tint, Vec3(0.0f)), Vec3(1.0f)),
            .metallic = saturate(p.metallic * scalar(TextureSlot::Metallic)),
            .roughness = saturate(p.roughness * scalar(TextureSlot::Roughness)),
            .specular = p.specular,
            .ior = p.ior,
            .transmission = p.transmission,
            .diffuse_transmission = p.diffuse_transmission,
            .thin_walled = p.thin_walled,
            .from_inside = from_inside};
  }

  GLIMMER_HD Vec3 emission(bool from_front) const {
    if (!from_front && !parameters_.emits_both_sides) return Vec3(0.0f);
    return max(parameters_.emission() * Vec3(texel(TextureSlot::Emission)), Vec3(0.0f));
  }

  /// The chance that a ray meets the surface here rather than passing as if it were absent.
  GLIMMER_HD float coverage() const {
    if (parameters_.alpha_mode == AlphaMode::Opaque) return 1.0f;
    const float opacity = parameters_.opacity * scalar(TextureSlot::Opacity) * point_.color().w;
    if (parameters_.alpha_mode == AlphaMode::Blend) return saturate(opacity);
    return opacity >= parameters_.alpha_cutoff ? 1.0f : 0.0f;
  }

  /// Out of the front, in the world, with vertex normals and the normal map applied.
  GLIMMER_HD Vec3 shading_normal(const SurfaceGeometry& geometry) const {
    Vec3 normal = point_.smooth_normal(geometry.local_normal);
    const TextureBinding& map = parameters_.texture(TextureSlot::Normal);
    if (map.texture != kNone) {
      const Vec3 lean = 2.0f * Vec3(texel(TextureSlot::Normal)) - 1.0f;
      const TangentPair tangents = point_.tangents(normal, map.uv_set);
      const Vec3 sideways = parameters_.normal_strength * (lean.x * tangents.right + lean.y * tangents.up);
      normal = normalize_or(sideways + max(lean.z, 0.0f) * normal, normal);
    }
    return normalize_or(point_.instance().scaled_world_normal(normal), geometry.normal);
  }

 private:
  GLIMMER_HD Vec4 texel(TextureSlot slot) const {
    const TextureBinding& binding = parameters_.texture(slot);
    if (binding.texture == kNone) return Vec4(1.0f);
    return sample_texture(textures_[binding.texture],
                          binding.uv_transform * Vec3(point_.uv(binding.uv_set), 1.0f));
  }

  GLIMMER_HD float scalar(TextureSlot slot) const {
    if (parameters_.texture(slot).texture == kNone) return 1.0f;
    const Vec4 value = texel(slot);
    const uint32_t channel = parameters_.texture(slot).channel;
    return channel == 3 ? value.w : component(Vec3(value), channel);
  }

  std::span<const TextureView> textures_;
  const SurfacePoint& point_;
  const MaterialParameters& parameters_;
};

/// Leans a shading normal just enough that the viewer's mirror direction stays above the real surface.
/// Without this, silhouettes and strong normal maps show black. All three vectors are on the same side.
GLIMMER_HD Vec3 keep_reflection_outside(Vec3 shading_normal, Vec3 geometric_normal, Vec3 wo) {
  const Vec3 mirrored = reflect_about(wo, shading_normal);
  const float shortfall = min(0.01f, 0.9f * dot(wo, geometric_normal)) - dot(mirrored, geometric_normal);
  if (shortfall <= 0.0f) return shading_normal;
  return normalize_or(wo + normalize_or(mirrored + shortfall * geometric_normal, geometric_normal),
                      geometric_normal);
}

}  // namespace glimmer
