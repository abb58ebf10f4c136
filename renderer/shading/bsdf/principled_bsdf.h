// The principled material's scattering. From the top down:
//
//   clearcoat
//   sheen
//   microfacets: metal | glass | a dielectric coat
//                                 over diffuse reflection and transmission
#pragma once

#include "glimmer/shading/bsdf/clearcoat_layer.h"
#include "glimmer/shading/bsdf/diffuse_lobe.h"
#include "glimmer/shading/bsdf/microfacet_lobe.h"
#include "glimmer/shading/bsdf/sheen_layer.h"

namespace glimmer {

/// Scattering toward one direction, `wo`. Each layer gets the light that those above it do not reflect, so a
/// white material neither gains nor loses energy.
class PrincipledBsdf {
 public:
  GLIMMER_HD PrincipledBsdf(const BsdfInputs& inputs, Vec3 wo, const AlbedoTables& tables)
      : clearcoat_(inputs, wo, tables),
        sheen_(inputs, above_horizon(wo), tables),
        microfacets_(inputs, above_horizon(wo), tables),
        diffuse_(inputs, max(inputs.opaque_share() - microfacets_.coat_albedo(), 0.0f)),
        eta_(inputs.thin_walled ? 1.0f : inputs.eta()),
        roughness_(inputs.roughness),
        is_translucent_(inputs.has_glass() || inputs.diffuse_transmission > 0.0f) {
    const float sheen = below_clearcoat() * sheen_.albedo();
    const float microfacets = below_sheen() * microfacets_.albedo();
    const float diffuse = below_sheen() * diffuse_.albedo();
    albedo_ = clearcoat_.albedo() + sheen + microfacets + diffuse;
    const float per_albedo = 1.0f / max(albedo_, 1e-30f);
    if (clearcoat_.albedo() > 0.0f) chances_.clearcoat = clearcoat_.albedo() * per_albedo;
    if (sheen > 0.0f) chances_.sheen = sheen * per_albedo;
    chances_.microfacets = microfacets * per_albedo;
    chances_.diffuse = diffuse * per_albedo;
  }

  /// Whether it scatters only into mirror directions, so that sampling a light is of no use.
  GLIMMER_HD bool is_mirror() const {
    return chances_.diffuse == 0.0f && chances_.sheen == 0.0f &&
           (chances_.microfacets == 0.0f || microfacets_.is_smooth()) &&
           (chances_.clearcoat == 0.0f || clearcoat_.is_smooth());
  }

  /// Roughly, the share of the light that it scatters.
  GLIMMER_HD float albedo() const { return albedo_; }

  /// How widely it scatters: from 0 if that is only near the mirror directions, to 1 if it is diffuse.
  GLIMMER_HD float breadth() const {
    constexpr float kNarrowAlpha = 0.03f;
    constexpr float kBroadAlpha = 0.43f;
    return chances_.diffuse + chances_.sheen +
           chances_.microfacets *
               saturate((square(roughness_) - kNarrowAlpha) / (kBroadAlpha - kNarrowAlpha));
  }

  /// Whether light from below the horizon can reach `wo`.
  GLIMMER_HD bool sees_below_horizon() const { return is_translucent_ || clearcoat_.is_tilted(); }

  /// Whether light from `wi` would have passed through the surface, if nothing else is known of it.
  GLIMMER_HD bool passes_from(Vec3 wi) const { return is_translucent_ && wi.z < 0.0f; }

  /// The share of light that comes straight through a thin wall.
  GLIMMER_HD Vec3 straight_through() const { return below_sheen() * microfacets_.passed(); }

  /// For light that `passes` through the surface or is reflected by it. With a tilted clearcoat, `wi` alone
  /// does not tell which. Leaves out the mirror directions.
  GLIMMER_HD BsdfValue evaluate(Vec3 wi, bool passes) const {
    if (passes && !is_translucent_) return {};
    BsdfValue total;
    const auto add = [&](const BsdfValue& lobe, float weight, float chance) {
      total = {total.value + weight * lobe.value, total.pdf + chance * lobe.pdf,
               total.diffuse_pdf + chance * lobe.diffuse_pdf};
    };
    if (chances_.clearcoat > 0.0f && !passes) add(clearcoat_.evaluate(wi), 1.0f, chances_.clearcoat);
    if (passes ? wi.z >= 0.0f : wi.z <= 0.0f) return total;
    if (chances_.sheen > 0.0f) add(sheen_.evaluate(wi), below_clearcoat(), chances_.sheen);
    if (chances_.microfacets > 0.0f)
      add(microfacets_.evaluate(wi), base_weight(passes), chances_.microfacets);
    add(diffuse_.evaluate(wi), base_weight(passes), chances_.diffuse);
    return total;
  }

  GLIMMER_HD BsdfSample sample(float u_lobe, Vec2 u) const { return weigh(propose(u_lobe, u)); }

  /// The second half of sample(). It also serves for a direction that was chosen in some other way.
  GLIMMER_HD BsdfSample weigh(const LobeSample& proposed) const {
    if (proposed.direction == Vec3(0.0f)) return {};
    const bool passes = is_translucent_ && proposed.passes;
    const float eta = passes ? eta_ : 1.0f;
    if (proposed.is_mirror) return {proposed.direction, proposed.mirror_weight, 0.0f, eta, passes};
    const BsdfValue found = evaluate(proposed.direction, passes);
    if (found.pdf < 1e-20f) return {};
    return {proposed.direction,  found.value / found.pdf, found.pdf, eta, passes,
            proposed.is_diffuse, found.diffuse_pdf};
  }

  /// Chooses a lobe and a direction from it. A mirror's weight comes back complete.
  GLIMMER_HD LobeSample propose(float u_lobe, Vec2 u) const {
    // Tells whether `u_lobe` falls in the next interval, and leaves it uniform for the choice that follows.
    const auto takes = [&](float chance) {
      const bool is_taken = chance > 0.0f && u_lobe < chance;
      u_lobe = is_taken ? min(u_lobe / chance, kBelowOne) : u_lobe - chance;
      return is_taken;
    };
    if (takes(chances_.clearcoat)) {
      LobeSample sample = clearcoat_.sample(u);
      sample.mirror_weight /= chances_.clearcoat;
      return sample;
    }
    if (takes(chances_.sheen)) return SheenLayer::sample(u);
    if (takes(chances_.microfacets)) {
      LobeSample sample = microfacets_.sample(u_lobe, u);
      sample.mirror_weight *= base_weight(sample.passes) / chances_.microfacets;
      return sample;
    }
    return takes(chances_.diffuse) ? diffuse_.sample(u_lobe, u) : LobeSample{};
  }

 private:
  /// Of sampling each lobe.
  struct Chances {
    float clearcoat = 0.0f;
    float sheen = 0.0f;
    float microfacets = 0.0f;
    float diffuse = 0.0f;
  };

  GLIMMER_HD static Vec3 above_horizon(Vec3 wo) { return {wo.x, wo.y, max(wo.z, 1e-6f)}; }

  GLIMMER_HD float below_clearcoat() const { return 1.0f - clearcoat_.albedo(); }
  GLIMMER_HD float below_sheen() const { return below_clearcoat() * (1.0f - sheen_.albedo()); }

  /// Radiance spreads over a wider cone on the side of lower index.
  GLIMMER_HD float base_weight(bool passes) const {
    return passes ? below_sheen() / square(eta_) : below_sheen();
  }

  ClearcoatLayer clearcoat_;
  SheenLayer sheen_;
  MicrofacetLobe microfacets_;
  DiffuseLobe diffuse_;
  float eta_;
  float roughness_;
  float albedo_ = 0.0f;
  bool is_translucent_;
  Chances chances_;
};

}  // namespace glimmer
