// The smaller levels of a texture whose texels are in a device's memory already.
#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/device/texture_view.h"

namespace glimmer {

/// Each is half the size of the last, down to one texel.
inline uint8_t level_count(ImageSize size) {
  return static_cast<uint8_t>(highest_bit(max(size.width, size.height)) + 1);
}

/// `texture` is of Rgba8 or Rgba32F. It is pointed at the levels, which the result holds.
Buffer<std::byte> add_levels_on_device(const Device& device, TextureView& texture);

namespace kernels {

/// Reads the finer level bilinearly and in linear values, which at half its size is the mean of four texels.
struct HalveLevel {
  TextureView finer;  ///< Its `texels` are linear memory.
  ImageSize size;
  void* texels;

  GLIMMER_HD void operator()(uint32_t index) const {
    const Vec2 sides(finer.size.width, finer.size.height);
    const Vec2 position =
        (Vec2(index % size.width, index / size.width) + 0.5f) / Vec2(size.width, size.height) * sides - 0.5f;
    const Vec2 corner = floor(position);
    const Vec2 weight = position - corner;
    const auto row = [&](float down) {
      return mix(read(corner + Vec2(0.0f, down)), read(corner + Vec2(1.0f, down)), weight.x);
    };
    write(index, mix(row(0.0f), row(1.0f), weight.y));
  }

  GLIMMER_HD Vec4 read(Vec2 place) const {
    const glm::uvec2 at(glm::clamp(place, Vec2(0.0f), Vec2(finer.size.width - 1, finer.size.height - 1)));
    const size_t index = size_t{at.y} * finer.size.width + at.x;
    if (holds_floats(finer.format)) return static_cast<const Vec4*>(finer.texels)[index];
    const Rgba8 texel = static_cast<const Rgba8*>(finer.texels)[index];
    const Vec4 value = Vec4(texel.r, texel.g, texel.b, texel.a) / 255.0f;
    return finer.sampling.srgb ? Vec4(srgb_to_linear(Vec3(value)), value.w) : value;
  }

  GLIMMER_HD void write(uint32_t index, Vec4 value) const {
    if (holds_floats(finer.format)) {
      static_cast<Vec4*>(texels)[index] = value;
      return;
    }
    const Vec3 color = finer.sampling.srgb ? linear_to_srgb(Vec3(value)) : Vec3(value);
    static_cast<Rgba8*>(texels)[index] = {to_byte(color.x), to_byte(color.y), to_byte(color.z),
                                          to_byte(value.w)};
  }
};

}  // namespace kernels
}  // namespace glimmer
