#pragma once

#include "glimmer/math/sampling.h"

namespace glimmer {

/// The GGX distribution of microfacets about +z, with Smith's height-correlated shadowing.
struct Ggx {
  /// Narrower than this, floats cannot resolve it, and nobody can tell it from a mirror.
  static constexpr float kNarrowest = 1e-3f;

  Vec2 alpha;  ///< Along x and y; x is never the smaller.

  /// As in glTF: anisotropy makes x rougher and leaves y as it is.
  GLIMMER_HD static Ggx of(float roughness, float anisotropy = 0.0f) {
    const float across = square(roughness);
    if (anisotropy == 0.0f) return {Vec2(across)};
    return {Vec2(across + (1.0f - across) * square(anisotropy), max(across, kNarrowest))};
  }

  GLIMMER_HD bool is_smooth() const { return alpha.x < kNarrowest; }

  /// The distribution of microfacet normals.
  GLIMMER_HD float D(Vec3 microfacet) const {
    const float stretched = length_squared(Vec3(Vec2(microfacet) / alpha, microfacet.z));
    return 1.0f / (kPi * (alpha.x * stretched) * (alpha.y * stretched));
  }

  /// The density of microfacets as seen from `wo`, less the factor dot(wo, microfacet), which callers cancel.
  GLIMMER_HD float visible_D(Vec3 wo, Vec3 microfacet) const {
    return 2.0f * D(microfacet) / (wo.z + length(stretched(wo)));
  }

  /// G(wo, wi) / G1(wo): the share of the microfacets visible from `wo` that `wi` sees too, from either side.
  GLIMMER_HD float conditional_G(Vec3 wo, Vec3 wi) const {
    const float length_o = length(stretched(wo));
    const float cos_i = std::abs(wi.z);
    return cos_i * (wo.z + length_o) / (cos_i * length_o + wo.z * length(stretched(wi)));
  }

  /// Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps" (2023).
  GLIMMER_HD Vec3 sample_visible(Vec3 wo, Vec2 u) const {
    const Vec3 view = normalize(stretched(wo));
    return normalize_or(stretched(view + sample_spherical_cap(u, 1.0f + view.z)), {0, 0, 1});
  }

 private:
  GLIMMER_HD Vec3 stretched(Vec3 w) const { return {alpha * Vec2(w), w.z}; }
};

}  // namespace glimmer
