// Reads a binding of any kind at a point. Kernels and the baking of an export share it.
#pragma once

#include "glimmer/math/frame.h"
#include "glimmer/scene/texturing/procedures.h"

namespace glimmer {

/// All that a texture may depend on. The position and the normal are along the geometry's own axes, at the
/// world's scale.
struct TextureContext {
  Vec2 uv{0.0f};
  float footprint = 0.0f;  ///< The width of the area to average over, in units of `uv`.
  Vec3 position{0.0f};
  Vec3 normal{0.0f, 0.0f, 1.0f};
  float width = 0.0f;  ///< The same width as a length.
};

struct TextureValue {
  Vec4 color{0.0f};
  /// The direction that an image's red and green give, or a pattern's `across`. It is along the geometry's
  /// axes or, if the binding reads UVs, to the right and up.
  Vec3 direction{0.0f};
};

/// By how much a transform of texture coordinates lengthens a footprint.
GLIMMER_HD float uv_stretch(const glm::mat3x2& m) {
  return std::sqrt(std::abs(m[0].x * m[1].y - m[0].y * m[1].x));
}

/// A texture's axes within its object.
GLIMMER_HD Frame placement_axes(const TexturePlacement& placement) {
  if (placement.rotation == Vec3(0.0f)) return {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  const Vec2 x = unit_circle(placement.rotation.x / 360.0f);
  const Vec2 y = unit_circle(placement.rotation.y / 360.0f);
  const Vec2 z = unit_circle(placement.rotation.z / 360.0f);
  const Vec3 right(y.x, 0.0f, -y.y);
  const Vec3 up(y.y * x.y, x.x, y.x * x.y);
  return {z.x * right + z.y * up, z.x * up - z.y * right, {y.y * x.x, -x.y, y.x * x.x}};
}

/// One flat view of a texture.
struct Chart {
  Vec2 point;  ///< To the right and up from the texture's middle, as a length.
  Vec3 right;
  Vec3 up;
};

/// The side of a box that faces along this axis. The four walls are upright, and none is mirrored.
GLIMMER_HD Chart box_chart(Vec3 position, uint32_t axis, float side) {
  const Vec3 right = axis == 0 ? Vec3(0, 0, -side) : Vec3(axis == 1 ? 1.0f : side, 0, 0);
  const Vec3 up = axis == 1 ? Vec3(0, 0, -side) : Vec3(0, 1, 0);
  return {{dot(position, right), dot(position, up)}, right, up};
}

GLIMMER_HD Chart cylinder_chart(Vec3 position, float diameter) {
  return {{0.5f * diameter * std::atan2(position.x, position.z), position.y},
          normalize_or({position.z, 0.0f, -position.x}, {1, 0, 0}),
          {0, 1, 0}};
}

/// The shares of the charts along x, y and z. A mapping with one chart counts it as that of z.
GLIMMER_HD Vec3 chart_weights(Mapping mapping, Vec3 normal) {
  const Vec3 facing = magnitudes(normal);
  if (mapping == Mapping::Box) return with_component(Vec3(0.0f), largest_axis(facing), 1.0f);
  if (mapping != Mapping::Triplanar) return {0.0f, 0.0f, 1.0f};
  // A side that the surface hardly faces would be stretched out of shape, so it has no share at all.
  const Vec3 excess = max(facing - 0.3f, Vec3(0.0f));
  return excess * excess / max(dot(excess, excess), 1e-12f);
}

/// `read_image(uv, footprint)` gives the binding's image.
template <class ReadImage>
GLIMMER_HD TextureValue look_up(const TextureBinding& binding, const TextureContext& context,
                                const ReadImage& read_image) {
  const TexturePlacement& placement = binding.placement;
  const bool is_solid = fills_space(binding.procedure);
  const bool by_uv = binding.reads_uvs();
  const Frame axes = placement_axes(placement);
  const Vec3 position = axes.to_local(
      (by_uv ? Vec3(context.uv.x, 1.0f - context.uv.y, 0.0f) : context.position) - placement.offset);
  const Vec3 normal = axes.to_local(context.normal);
  const float least_size =
      min(min(placement.size.x, placement.size.y), is_solid ? placement.size.z : kInfinity);
  const float width = (by_uv ? context.footprint : context.width) / least_size;
  const Vec3 weights = is_solid ? Vec3(0.0f, 0.0f, 1.0f) : chart_weights(binding.mapping, normal);
  const bool has_sides = binding.mapping == Mapping::Box || binding.mapping == Mapping::Triplanar;

  TextureValue total;
  GLIMMER_DONT_UNROLL
  for (uint32_t axis = 0; axis < 3; ++axis) {
    const float weight = component(weights, axis);
    if (weight == 0.0f) continue;
    const Chart chart =
        binding.mapping == Mapping::Cylindrical
            ? cylinder_chart(position, placement.size.z)
            : box_chart(position, axis, has_sides && component(normal, axis) < 0.0f ? -1.0f : 1.0f);
    const Vec3 point = (is_solid ? position : Vec3(chart.point, 0.0f)) / placement.size;
    Vec4 color;
    Vec3 direction;
    if (binding.procedure == Procedure::None) {
      color = read_image(Vec2(0.5f + point.x, 0.5f - point.y), width);
      direction = 2.0f * Vec3(color) - 1.0f;
    } else {
      const PatternValue pattern = filtered_pattern_at(binding, point, normal, width);
      color = {mix(binding.settings.low, binding.settings.high, pattern.level), 1.0f};
      direction = pattern.across;
    }
    total.color += weight * color;
    total.direction += weight * (is_solid ? direction : direction.x * chart.right + direction.y * chart.up);
  }
  total.direction = axes.to_world(total.direction);
  return total;
}

/// The same for a binding that need not be placed.
template <class ReadImage>
GLIMMER_HD TextureValue look_up_any(const TextureBinding& binding, const TextureContext& context,
                                    const ReadImage& read_image) {
  if (binding.is_placed()) return look_up(binding, context, read_image);
  const Vec4 color = read_image(binding.uv_transform * Vec3(context.uv, 1.0f),
                                context.footprint * uv_stretch(binding.uv_transform));
  return {color, {2.0f * Vec2(color) - 1.0f, 0.0f}};
}

GLIMMER_HD float channel_of(Vec4 color, uint32_t channel) {
  return channel == 3 ? color.w : component(Vec3(color), channel);
}

}  // namespace glimmer
