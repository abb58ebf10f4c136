#pragma once

#include "glimmer/shading/texels.h"

namespace glimmer {

/// The length in the world over which a slope is measured: a texel, or a small part of a pattern.
GLIMMER_HD float bump_step(std::span<const TextureView> textures, const TextureBinding& binding,
                           const SurfacePoint& point, const SurfaceGeometry& geometry) {
  constexpr float kStepsInPattern = 512.0f;
  const float steps = binding.procedure != Procedure::None
                          ? kStepsInPattern
                          : std::sqrt(static_cast<float>(textures[binding.texture].size.pixel_count()));
  const float repeat = binding.is_placed() ? min(binding.placement.size.x, binding.placement.size.y)
                                           : 1.0f / uv_stretch(binding.uv_transform);
  return repeat / (steps * (binding.reads_uvs() ? point.uv_per_length(binding.uv_set, geometry) : 1.0f));
}

/// Leans a normal in the world as the material's heights would, by forward differences (Blinn 1978).
GLIMMER_HD Vec3 bumped_normal(std::span<const TextureView> textures, const MaterialParameters& material,
                              const SurfacePoint& point, const SurfaceGeometry& geometry, Vec3 normal) {
  const TextureBinding& binding = material.texture(TextureSlot::Bump);
  const TextureContext here = point.texture_context(binding.uv_set);
  // A shorter step would be lost in the rounding of the position.
  const float least = max(0.25f * here.width, 64.0f * kRoundoff * max_component(magnitudes(here.position)));
  const float step = max(bump_step(textures, binding, point, geometry), least);
  if (!(step > 0.0f && is_finite(step))) return normal;

  const Frame frame = frame_about(geometry.normal);
  Vec3 heights(0.0f);
  GLIMMER_DONT_UNROLL
  for (uint32_t axis = 0; axis < 3; ++axis) {
    const Vec3 offset = axis == 2 ? Vec3(0.0f) : step * (axis == 0 ? frame.x : frame.y);
    TextureContext context =
        point.stepped(point.instance().to_local * offset).texture_context(binding.uv_set);
    context.normal = here.normal;  // Otherwise a step could cross to another side of a box.
    heights = with_component(
        heights, axis,
        channel_of(look_up_on_device(textures.data(), binding, context).color, binding.channel));
  }
  const Vec3 slope =
      (material.bump_height / step) * ((heights.x - heights.z) * frame.x + (heights.y - heights.z) * frame.y);
  return normalize_or(normal - (slope - normal * dot(normal, slope)), normal);
}

}  // namespace glimmer
