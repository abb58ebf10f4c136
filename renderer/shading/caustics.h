// How caustics are shared between camera paths and photons, so that no light is counted twice.
//
// A caustic is light that reaches a receiver by way of one or more casters. A camera path finds it only if it
// runs into the light, so the smaller and brighter that is, the more noise it leaves. Such paths therefore
// see less and less of a light the further it is above a limit, and photons bring the rest.
#pragma once

#include "glimmer/shading/lights/light_sample.h"
#include "glimmer/shading/panes.h"

namespace glimmer {

/// It depends on the point alone, so paths from either end agree on it.
enum class CausticRole : uint8_t {
  None,
  /// Glass or metal that is smooth or slightly rough. Photons go on from it. A lamp above the limit is one
  /// too: its shade focuses light on it, and camera paths would seldom find that there.
  Caster,
  Receiver,  ///< Any other surface, or a medium. Photons end there.
};

inline constexpr float kRoughestCaster = 0.25f;
inline constexpr float kMostOpaqueCaster = 0.05f;

/// Whether any point of a material can be a caster. Textures can only lower its roughness, and raise its
/// opaque share.
inline bool may_cast_caustics(const MaterialParameters& material) {
  return !material.unlit && !material.medium_only &&
         (1.0f - material.metallic) * (1.0f - material.transmission) < kMostOpaqueCaster &&
         (material.roughness < kRoughestCaster || material.has_texture(TextureSlot::Roughness));
}

GLIMMER_HD bool casts_caustics(const BsdfInputs& inputs) {
  return inputs.opaque_share() < kMostOpaqueCaster &&
         Ggx::of(inputs.roughness, inputs.anisotropy).alpha.x < square(kRoughestCaster);
}

struct CausticSplit {
  /// Only one scattered ray in some hundreds would find a light of this size.
  static constexpr float kSmallSolidAngle = 0.01f;

  float limit = kInfinity;  ///< Of radiance. It is infinite if there are no photons.

  GLIMMER_HD bool is_on() const { return limit < kInfinity; }

  /// A small light of the limit's radiance gives what is usual in the scene.
  float typical_irradiance() const { return limit * kSmallSolidAngle; }

  /// For a surface that photons can meet, and that is no pane.
  GLIMMER_HD CausticRole role(const MaterialParameters& material, const BsdfInputs& inputs) const {
    if (!is_on()) return CausticRole::None;
    return casts_caustics(inputs) || is_lamp(material) ? CausticRole::Caster : CausticRole::Receiver;
  }

  /// One that is black reflects next to nothing.
  GLIMMER_HD bool is_lamp(const MaterialParameters& material) const {
    return max_component(material.emission()) > limit && material.base_color != Vec3(0.0f);
  }

  GLIMMER_HD CausticRole role_in_medium() const {
    return is_on() ? CausticRole::Receiver : CausticRole::None;
  }

  GLIMMER_HD Vec3 for_camera(Vec3 radiance) const {
    return radiance * square(min(limit / max_component(radiance), 1.0f));
  }

  /// A light that casts no shadows shines through casters as if they were absent, and so has no caustics.
  GLIMMER_HD Vec3 for_camera(const LightSample& light) const {
    if (!light.casts_shadows) return light.radiance;
    return light.is_delta ? Vec3(0.0f) : for_camera(light.radiance);
  }

  GLIMMER_HD Vec3 for_photons(const LightSample& light) const { return light.radiance - for_camera(light); }
};

}  // namespace glimmer
