#include "glimmer/device/texture.h"

#include <array>
#include <cstring>
#include <stdexcept>

#include "glimmer/device/backend.h"
#include "glimmer/device/cpu/parallel_for.h"
#include "glimmer/device/mip_levels.h"
#include "glimmer/device/texel_packing.h"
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

/// Reads a level at another size. At half its size, a bilinear sample is the mean of four texels, in linear
/// values.
void resample(TextureView texture, uint32_t level, ImageSize size, std::byte* texels) {
  texture.sampling = {.srgb = texture.sampling.srgb, .wrap_u = Wrap::Clamp, .wrap_v = Wrap::Clamp};
  parallel_for(size.height, [&](uint32_t begin, uint32_t end) {
    for (size_t index = size_t{begin} * size.width; index < size_t{end} * size.width; ++index) {
      const size_t row = index / size.width;
      const Vec2 uv = (Vec2(index % size.width, row) + 0.5f) / Vec2(size.width, size.height);
      store_texel(texture, sample_texture_on_host(texture, uv, static_cast<float>(level)),
                  texels + index * block_bytes(texture.format));
    }
  });
}

std::vector<std::byte> add_levels(TextureView& texture) {
  texture.levels = level_count(texture.size);
  std::vector<std::byte> texels(texture_bytes(texture) - texture.level_bytes(0));
  texture.mip_texels = texels.data();
  size_t start = 0;
  for (uint32_t level = 1; level < texture.levels; start += texture.level_bytes(level++))
    resample(texture, level - 1, texture.level_size(level), texels.data() + start);
  return texels;
}

/// Halves it for as long as it is more than twice the size, so that no texel is skipped.
std::vector<std::byte> resize(TextureView& texture, ImageSize size) {
  std::vector<std::byte> texels;
  while (texture.size != size) {
    const ImageSize half = texture.level_size(1);
    const ImageSize next{max(half.width, size.width), max(half.height, size.height)};
    std::vector<std::byte> smaller(next.pixel_count() * block_bytes(texture.format));
    resample(texture, 0, next, smaller.data());
    texels = std::move(smaller);
    texture.texels = texels.data();
    texture.size = next;
  }
  return texels;
}

}  // namespace

size_t TextureStorage::bytes() const {
  return texture_bytes({.size = size, .format = format, .levels = level_count(size)});
}

DeviceTexture::DeviceTexture(Device device, std::shared_ptr<const AnyImage> image, Sampling sampling,
                             Levels levels, std::optional<TextureStorage> storage)
    : device_(std::move(device)), image_(std::move(image)) {
  if (!image_) throw std::invalid_argument("a texture has no image");
  TextureView host = std::visit([&](const auto& pixels) { return host_view(pixels, sampling); }, *image_);
  if (!storage || !device_.is_cuda()) storage = {host.size, host.format};
  const std::vector<std::byte> resized = resize(host, storage->size);
  if (levels == Levels::All) mip_texels_ = add_levels(host);
  Buffer<std::byte> packed;
  if (storage->format != host.format) {
    packed = pack_texels(device_, host, storage->format);
    host.format = storage->format;
    host.texels = packed.data();
    host.mip_texels = packed.data() + host.level_bytes(0);
  }
  view_ = device_.backend().create_texture(host);
  if (!view_.mip_texels) mip_texels_ = std::vector<std::byte>();
}

DeviceTexture::DeviceTexture(Device gpu, TextureView texels) : device_(std::move(gpu)) {
  const Buffer<std::byte> levels = add_levels_on_device(device_, texels);
  view_ = device_.backend().create_texture(texels);
}

DeviceTexture::~DeviceTexture() { device_.backend().destroy_texture(view_); }

}  // namespace glimmer
