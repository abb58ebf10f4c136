#include "glimmer/io/gltf/write/texels.h"

#include "glimmer/math/transform.h"

namespace glimmer::gltf {
namespace {

const std::array<float, 256> kLinearFromSrgb = [] {
  std::array<float, 256> table{};
  for (size_t level = 0; level < table.size(); ++level) table[level] = srgb_to_linear(level / 255.0f);
  return table;
}();

Vec4 decode(Vec4 texel, bool /*srgb*/) { return texel; }

Vec4 decode(Rgba8 texel, bool srgb) {
  if (!srgb) return Vec4(texel.r, texel.g, texel.b, texel.a) / 255.0f;
  return {kLinearFromSrgb[texel.r], kLinearFromSrgb[texel.g], kLinearFromSrgb[texel.b], texel.a / 255.0f};
}

uint32_t wrapped(float texel, uint32_t extent, Wrap wrap) {
  const auto size = static_cast<float>(extent);
  if (wrap == Wrap::Repeat) texel = glm::mod(texel, size);
  if (wrap == Wrap::Mirror) texel = size - 0.5f - std::abs(glm::mod(texel, 2.0f * size) - size + 0.5f);
  return static_cast<uint32_t>(clamp(texel, 0.0f, size - 1.0f));
}

template <class Pixel>
Vec4 sample_image(const Image<Pixel>& image, Sampling sampling, Vec2 uv) {
  constexpr float kOnCenter = 1.0f / 256.0f;
  const auto texel = [&](Vec2 at) {
    return decode(image.at(wrapped(at.x, image.size.width, sampling.wrap_u),
                           wrapped(at.y, image.size.height, sampling.wrap_v)),
                  sampling.srgb);
  };
  const Vec2 position = uv * Vec2(image.size.width, image.size.height) - 0.5f;
  const Vec2 nearest = floor(position + 0.5f);
  if (!sampling.bilinear || distance(position, nearest) < kOnCenter) return texel(nearest);
  const Vec2 corner = floor(position);
  const Vec2 weight = position - corner;
  return mix(mix(texel(corner), texel(corner + Vec2(1, 0)), weight.x),
             mix(texel(corner + Vec2(0, 1)), texel(corner + Vec2(1, 1)), weight.x), weight.y);
}

}  // namespace

ImageSize size_of(const Texture& texture) {
  return std::visit([](const auto& image) { return image.size; }, *texture.image);
}

glm::mat3x2 relative_uv_transform(const TextureBinding& lead, const TextureBinding& other) {
  const Mat3 to_surface = precise_inverse(Mat3(lead.uv_transform));
  if (lead.uv_transform == other.uv_transform || !is_finite(to_surface)) return glm::mat3x2(1.0f);
  return other.uv_transform * to_surface;
}

Vec4 sample(const Texture& texture, Vec2 uv) {
  return std::visit([&](const auto& image) { return sample_image(image, texture.sampling, uv); },
                    *texture.image);
}

Rgba8 encode_texel(Vec4 linear, bool srgb) {
  const Vec3 color = srgb ? linear_to_srgb(Vec3(linear)) : Vec3(linear);
  return {to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(linear.a)};
}

}  // namespace glimmer::gltf
