#pragma once

#include "glimmer/math/sampling.h"

namespace glimmer {

/// The GGX distribution of microfacets about +z, with Smith's height-correlated shadowing.
struct Ggx {
  float alpha;  ///< Roughness squared.

  /// So narrow that floats cannot resolve it, and nobody can tell it from a mirror.
  GLIMMER_HD bool is_smooth() const { return alpha < 1e-3f; }

  GLIMMER_HD float density(Vec3 facet) const {
    const float stretched = (square(facet.x) + square(facet.y)) / square(alpha) + square(facet.z);
    return 1.0f / (kPi * square(alpha * stretched));
  }

  /// The density of facets as seen from `wo`, less the factor dot(wo, facet), which callers cancel.
  GLIMMER_HD float visible_density(Vec3 wo, Vec3 facet) const {
    return 2.0f * density(facet) / (wo.z + stretched_length(wo));
  }

  /// The share of the facets visible from `wo` that `wi` sees too, from either side.
  GLIMMER_HD float unshadowed(Vec3 wo, Vec3 wi) const {
    const float length_o = stretched_length(wo);
    const float cos_i = std::abs(wi.z);
    return cos_i * (wo.z + length_o) / (cos_i * length_o + wo.z * stretched_length(wi));
  }

  /// Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps" (2023).
  GLIMMER_HD Vec3 sample_visible(Vec3 wo, Vec2 u) const {
    const Vec3 view = normalize(Vec3(alpha * wo.x, alpha * wo.y, wo.z));
    const Vec3 halfway = view + sample_spherical_cap(u, 1.0f + view.z);
    return normalize_or({alpha * halfway.x, alpha * halfway.y, halfway.z}, {0, 0, 1});
  }

 private:
  GLIMMER_HD float stretched_length(Vec3 w) const {
    return std::sqrt(square(alpha) * (square(w.x) + square(w.y)) + square(w.z));
  }
};

}  // namespace glimmer
