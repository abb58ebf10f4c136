#include "glimmer/device/texture.h"

#include <array>
#include <cstring>
#include <stdexcept>

#include "glimmer/device/backend.h"
#include "glimmer/device/cpu/parallel_for.h"
#include "glimmer/math/color.h"

namespace glimmer {
namespace {

template <class Pixel>
TextureView host_view(const Image<Pixel>& image, Sampling sampling) {
  if (image.pixels.empty() || image.pixels.size() != image.size.pixel_count()) {
    throw std::invalid_argument("a texture's image is empty or not of its stated size");
  }
  return {.texels = image.pixels.data(),
          .size = image.size,
          .sampling = sampling,
          .format = std::is_same_v<Pixel, Vec4> ? TexelFormat::Rgba32F : TexelFormat::Rgba8};
}

/// By table, since the power function would take most of the time of making the levels.
uint8_t to_srgb_byte(float linear) {
  constexpr uint32_t kSteps = 1u << 14;
  static const auto table = [] {
    std::array<uint8_t, kSteps + 1> bytes{};
    for (uint32_t step = 0; step <= kSteps; ++step)
      bytes[step] = to_byte(linear_to_srgb(static_cast<float>(step) / kSteps));
    return bytes;
  }();
  return table[static_cast<size_t>(std::rint(saturate(linear) * kSteps))];
}

void store_texel(const TextureView& texture, Vec4 value, std::byte* place) {
  if (texture.format == TexelFormat::Rgba32F) {
    std::memcpy(place, &value, sizeof(value));
    return;
  }
  const auto encode = [&](float linear) {
    return texture.sampling.srgb ? to_srgb_byte(linear) : to_byte(linear);
  };
  const Rgba8 texel{encode(value.x), encode(value.y), encode(value.z), to_byte(value.w)};
  std::memcpy(place, &texel, sizeof(texel));
}

/// Makes a level from the one before it. A bilinear sample between four texels is their mean, in linear
/// values.
void fill_level(TextureView texture, uint32_t level, std::byte* texels) {
  texture.sampling = {.srgb = texture.sampling.srgb, .wrap_u = Wrap::Clamp, .wrap_v = Wrap::Clamp};
  const ImageSize size = texture.level_size(level);
  parallel_for(size.height, [&](uint32_t begin, uint32_t end) {
    for (size_t index = size_t{begin} * size.width; index < size_t{end} * size.width; ++index) {
      const size_t row = index / size.width;
      const Vec2 uv = (Vec2(index % size.width, row) + 0.5f) / Vec2(size.width, size.height);
      store_texel(texture, sample_texture_on_host(texture, uv, static_cast<float>(level - 1)),
                  texels + index * texel_bytes(texture.format));
    }
  });
}

std::vector<std::byte> add_levels(TextureView& texture) {
  texture.levels = highest_bit(max(texture.size.width, texture.size.height)) + 1;
  std::vector<std::byte> texels(texture_bytes(texture) - texture.level_bytes(0));
  texture.mip_texels = texels.data();
  size_t start = 0;
  for (uint32_t level = 1; level < texture.levels; start += texture.level_bytes(level++))
    fill_level(texture, level, texels.data() + start);
  return texels;
}

}  // namespace

DeviceTexture::DeviceTexture(Device device, std::shared_ptr<const AnyImage> image, Sampling sampling,
                             Levels levels)
    : device_(std::move(device)), image_(std::move(image)) {
  if (!image_) throw std::invalid_argument("a texture has no image");
  TextureView host = std::visit([&](const auto& pixels) { return host_view(pixels, sampling); }, *image_);
  if (levels == Levels::All) mip_texels_ = add_levels(host);
  view_ = device_.backend().create_texture(host);
  if (!view_.mip_texels) mip_texels_ = std::vector<std::byte>();
}

DeviceTexture::~DeviceTexture() { device_.backend().destroy_texture(view_); }

}  // namespace glimmer
