#pragma once

#include "glimmer/shading/scene_view.h"
#include "glimmer/shading/surface_point.h"

namespace glimmer {

GLIMMER_HD Vec4 evaluate_texture(const TextureView& texture, const TextureBinding& binding,
                                 const TextureContext& context) {
  const auto& m = binding.uv_transform;
  const float stretch =
      context.footprint > 0.0f ? std::sqrt(std::abs(m[0].x * m[1].y - m[0].y * m[1].x)) : 0.0f;
  return sample_texture(texture, binding.uv_transform * Vec3(context.uv, 1.0f), context.footprint * stretch);
}

/// Reads a material's textures at one point. `Point` has a member texture_context(uv_set), which is called
/// only for a slot that has a texture.
template <class Point>
struct Texels {
  std::span<const TextureView> textures;
  const MaterialParameters& parameters;
  Point point;

  /// White if the slot has no texture.
  GLIMMER_HD Vec4 rgba(TextureSlot slot) const {
    const TextureBinding& binding = parameters.texture(slot);
    if (binding.texture == kNone) return Vec4(1.0f);
    return evaluate_texture(textures[binding.texture], binding, point.texture_context(binding.uv_set));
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
