#pragma once

#include "glimmer/integrator/guiding/local_guide.h"
#include "glimmer/shading/bsdf/principled_bsdf.h"
#include "glimmer/shading/caustics.h"
#include "glimmer/shading/path_vertex.h"

namespace glimmer {

/// A surface at which a path scatters. Its directions come from a mixture of the BSDF and the guide.
struct Scatterer {
  const PathVertex& vertex;
  const PrincipledBsdf& bsdf;
  CausticRole role;
  const LocalGuide& guide;

  /// The density of a direction to which the BSDF alone gives `bsdf_pdf`. `wi` is the same direction in the
  /// vertex's frame.
  GLIMMER_HD float pdf(Vec3 direction, Vec3 wi, bool passes, float bsdf_pdf) const {
    return passes == bsdf.passes_from(wi) ? guide.mixed_pdf(direction, bsdf_pdf)
                                          : guide.material_share() * bsdf_pdf;
  }

  GLIMMER_HD BsdfSample sample(float u_lobe, Vec2 u) const {
    const bool is_guided = guide.takes(u.x);
    BsdfSample sample = bsdf.weigh(is_guided ? from_guide(u) : bsdf.propose(u_lobe, u));
    if (guide.material_share() == 1.0f) return sample;
    if (sample.pdf == 0.0f) {
      sample.weight /= guide.material_share();
      return sample;
    }
    // The visibility switches need a lobe, so it gets the one that is likely to have given that direction.
    if (is_guided) sample.is_diffuse = u_lobe * sample.pdf < sample.diffuse_pdf;
    const float mixed =
        pdf(vertex.frame().to_world(sample.direction), sample.direction, sample.passes, sample.pdf);
    sample.weight *= sample.pdf / mixed;
    sample.pdf = mixed;
    return sample;
  }

  /// `direction` is the sample's, in the world.
  GLIMMER_HD LocalGuide::Step step(const BsdfSample& sample, Vec3 direction) const {
    constexpr float kLeastCosine = 0.2f;  // Bins at the horizon reach above it.
    return {direction, sample.pdf, average(sample.weight) * square(sample.eta) / bsdf.albedo(),
            max(std::abs(sample.direction.z), kLeastCosine) / kPi};
  }

 private:
  GLIMMER_HD LobeSample from_guide(Vec2 u) const {
    const Vec3 wi = vertex.frame().to_local(guide.sample(u));
    return {.direction = wi, .passes = bsdf.passes_from(wi)};
  }
};

}  // namespace glimmer
