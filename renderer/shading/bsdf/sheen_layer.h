#pragma once

#include "glimmer/math/sampling.h"
#include "glimmer/shading/bsdf/albedo_tables.h"
#include "glimmer/shading/bsdf/bsdf_inputs.h"

namespace glimmer {

/// White fibres that stand up from a surface: Conty and Kulla, "Production Friendly Microfacet Sheen BRDF"
/// (2017), which is glTF's sheen.
class Fibers {
 public:
  Fibers() = default;

  GLIMMER_HD Fibers(float roughness, Vec3 wo) : wo_(wo), alpha_(square(roughness)), masking_(lambda(wo.z)) {}

  /// Includes the cosine of `wi`.
  GLIMMER_HD float reflected(Vec3 wi) const {
    const float sine_squared = saturate(1.0f - square(normalize_or(wo_ + wi, {0, 0, 1}).z));
    const float density = (2.0f + 1.0f / alpha_) * std::pow(sine_squared, 0.5f / alpha_) / (2.0f * kPi);
    return density / (4.0f * wo_.z * (1.0f + masking_ + lambda(wi.z)));
  }

 private:
  /// The authors' fit to Smith's function for these fibres.
  GLIMMER_HD float lambda(float cosine) const {
    const float smoothness = square(1.0f - alpha_);
    const auto between = [&](float rough, float smooth) { return rough + (smooth - rough) * smoothness; };
    const auto curve = [&](float x) {
      return between(21.5473f, 25.3245f) /
                 (1.0f + between(3.82987f, 3.32435f) * std::pow(x, between(0.19823f, 0.16801f))) +
             between(-1.97760f, -1.27393f) * x + between(-4.32054f, -4.85967f);
    };
    const float folded = curve(saturate(min(cosine, 1.0f - cosine)));
    return std::exp(cosine < 0.5f ? folded : 2.0f * curve(0.5f) - folded);
  }

  Vec3 wo_{0.0f};
  float alpha_ = 1.0f;
  float masking_ = 0.0f;
};

/// The soft rim of cloth.
class SheenLayer {
 public:
  /// Smoother than this, the sheen is a sliver at the silhouette that the table cannot resolve.
  static constexpr float kLeastRoughness = 0.1f;

  GLIMMER_HD SheenLayer(const BsdfInputs& inputs, Vec3 wo, const AlbedoTables& tables) {
    if (inputs.sheen_color == Vec3(0.0f)) return;
    const float roughness = max(inputs.sheen_roughness, kLeastRoughness);
    const float white_albedo = AlbedoTables::look_up(tables.sheen, wo.z, roughness);
    fibers_ = Fibers(roughness, wo);
    color_ = inputs.sheen_color / max(white_albedo, 1.0f);  // The fit can gain energy at grazing angles.
    albedo_ = saturate(max_component(color_) * white_albedo);
  }

  /// The light that it keeps from what lies below.
  GLIMMER_HD float albedo() const { return albedo_; }

  GLIMMER_HD BsdfValue evaluate(Vec3 wi) const {
    if (wi.z <= 0.0f) return {};
    return {color_ * fibers_.reflected(wi), 0.5f / kPi, 0.5f / kPi};
  }

  /// Uniformly, since most of the sheen lies near the horizon, which cosine sampling neglects.
  GLIMMER_HD static LobeSample sample(Vec2 u) {
    return {.direction = sample_spherical_cap(u, 1.0f), .is_diffuse = true};
  }

 private:
  Fibers fibers_;
  Vec3 color_{0.0f};
  float albedo_ = 0.0f;
};

}  // namespace glimmer
