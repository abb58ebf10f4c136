#pragma once

#include "glimmer/math/frame.h"
#include "glimmer/shading/bsdf/albedo_tables.h"
#include "glimmer/shading/bsdf/bsdf_inputs.h"
#include "glimmer/shading/bsdf/fresnel.h"
#include "glimmer/shading/bsdf/ggx.h"

namespace glimmer {

/// A varnish without thickness, with a roughness and a normal of its own.
class ClearcoatLayer {
 public:
  static constexpr float kIor = 1.5f;

  GLIMMER_HD ClearcoatLayer(const BsdfInputs& inputs, Vec3 wo, const AlbedoTables& tables)
      : normal_(inputs.clearcoat_normal),
        ggx_(Ggx::of(inputs.clearcoat_roughness)),
        weight_(inputs.clearcoat) {
    if (weight_ == 0.0f) return;
    wo_ = frame_about(normal_).to_local(wo);
    wo_.z = max(wo_.z, 1e-6f);
    albedo_ =
        weight_ * (is_smooth() ? fresnel_dielectric(wo_.z, kIor)
                               : AlbedoTables::look_up(tables.coat, wo_.z, inputs.clearcoat_roughness, kIor));
  }

  /// The light that it keeps from what lies below.
  GLIMMER_HD float albedo() const { return albedo_; }
  GLIMMER_HD bool is_smooth() const { return ggx_.is_smooth(); }

  /// Whether it can reflect light from below the horizon of the base.
  GLIMMER_HD bool is_tilted() const { return normal_.z < 0.9999f; }

  GLIMMER_HD BsdfValue evaluate(Vec3 direction) const {
    const Vec3 wi = frame_about(normal_).to_local(direction);
    if (is_smooth() || wi.z <= 0.0f) return {};
    const Vec3 microfacet = normalize_or(wo_ + wi, {0, 0, 1});
    const float density = 0.25f * ggx_.visible_D(wo_, microfacet);
    const float fresnel = fresnel_dielectric(saturate(dot(wo_, microfacet)), kIor);
    return {Vec3(weight_ * fresnel * density * ggx_.conditional_G(wo_, wi)), density};
  }

  GLIMMER_HD LobeSample sample(Vec2 u) const {
    const Vec3 wi = reflect_about(wo_, is_smooth() ? Vec3(0, 0, 1) : ggx_.sample_visible(wo_, u));
    if (wi.z <= 0.0f) return {};
    return {frame_about(normal_).to_world(wi), false, is_smooth(), Vec3(albedo_)};
  }

 private:
  Vec3 normal_;
  Ggx ggx_;
  float weight_;
  Vec3 wo_{0.0f};  ///< In the frame about its own normal.
  float albedo_ = 0.0f;
};

}  // namespace glimmer
