#pragma once

#include "glimmer/shading/scene_view.h"

namespace glimmer {

/// Reads a material's textures at one point. `Uvs` has a member uv(set), which is called only for a slot that
/// has a texture.
template <class Uvs>
struct Texels {
  std::span<const TextureView> textures;
  const MaterialParameters& parameters;
  Uvs uvs;

  /// White if the slot has no texture.
  GLIMMER_HD Vec4 rgba(TextureSlot slot) const {
    const TextureBinding& binding = parameters.texture(slot);
    if (binding.texture == kNone) return Vec4(1.0f);
    return sample_texture(textures[binding.texture],
                          binding.uv_transform * Vec3(uvs.uv(binding.uv_set), 1.0f));
  }

  GLIMMER_HD Vec3 color(TextureSlot slot) const { return rgba(slot); }

  GLIMMER_HD float scalar(TextureSlot slot) const {
    if (!parameters.has_texture(slot)) return 1.0f;
    const Vec4 value = rgba(slot);
    const uint32_t channel = parameters.texture(slot).channel;
    return channel == 3 ? value.w : component(Vec3(value), channel);
  }
};

/// Textures of floats may exceed 1, which a reflectance must not.
GLIMMER_HD Vec3 as_reflectance(Vec3 color) {
  return {saturate(color.x), saturate(color.y), saturate(color.z)};
}

}  // namespace glimmer
