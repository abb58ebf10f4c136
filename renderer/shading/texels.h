#pragma once

#include "glimmer/shading/scene_view.h"
#include "glimmer/shading/surface_point.h"

namespace glimmer {

/// One copy of this serves every slot, since the procedures are long.
GLIMMER_HD_OUTLINED TextureValue look_up_on_device(const TextureView* textures, const TextureBinding& binding,
                                                   TextureContext context) {
  return look_up_any(binding, context, [&](Vec2 uv, float footprint) {
    return sample_texture(textures[binding.texture], uv, footprint);
  });
}

/// Reads a material's textures at one point. `Coordinates` has the members uv(set) and footprint(set), which
/// are called only for a slot that has a texture.
template <class Coordinates>
struct Texels {
  std::span<const TextureView> textures;
  const MaterialParameters& parameters;
  const SurfacePoint& point;
  Coordinates coordinates;

  GLIMMER_HD bool is_placed(TextureSlot slot) const {
    return !point.has_plain_textures() && parameters.is_placed(slot);
  }

  GLIMMER_HD TextureValue look_up(TextureSlot slot) const {
    const TextureBinding& binding = parameters.texture(slot);
    return look_up_on_device(textures.data(), binding, point.texture_context(binding.uv_set));
  }

  /// White if the slot has no texture.
  GLIMMER_HD Vec4 rgba(TextureSlot slot) const {
    if (is_placed(slot)) return look_up(slot).color;
    const TextureBinding& binding = parameters.texture(slot);
    if (binding.texture == kNone) return Vec4(1.0f);
    const float footprint = coordinates.footprint(binding.uv_set);
    return sample_texture(textures[binding.texture],
                          binding.uv_transform * Vec3(coordinates.uv(binding.uv_set), 1.0f),
                          footprint > 0.0f ? footprint * uv_stretch(binding.uv_transform) : 0.0f);
  }

  GLIMMER_HD Vec3 color(TextureSlot slot) const { return rgba(slot); }

  GLIMMER_HD float scalar(TextureSlot slot) const {
    if (parameters.texture(slot).texture == kNone && !is_placed(slot)) return 1.0f;
    return channel_of(rgba(slot), parameters.texture(slot).channel);
  }

  /// A placed texture's direction, in local space and at right angles to `normal`.
  GLIMMER_HD Vec3 direction_of(const TextureValue& value, TextureSlot slot, Vec3 normal) const {
    const TextureBinding& binding = parameters.texture(slot);
    if (!binding.reads_uvs()) return value.direction - normal * dot(normal, value.direction);
    const TangentPair tangents = point.tangents(normal, binding.uv_set);
    return value.direction.x * tangents.right + value.direction.y * tangents.up;
  }
};

/// Textures of floats may exceed 1, which a reflectance must not.
GLIMMER_HD Vec3 as_reflectance(Vec3 color) {
  return {saturate(color.x), saturate(color.y), saturate(color.z)};
}

}  // namespace glimmer
