#include "glimmer/device/texture.h"

#include <algorithm>
#include <array>

#include "glimmer/device/backend.h"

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
          .is_float = std::is_same_v<Pixel, Vec4>};
}

const std::array<float, 256> kLinearFromSrgb = [] {
  std::array<float, 256> table{};
  for (size_t byte = 0; byte < table.size(); ++byte) table[byte] = srgb_to_linear(byte / 255.0f);
  return table;
}();

uint32_t wrap_texel(int texel, uint32_t extent, Wrap wrap) {
  const int size = static_cast<int>(extent);
  if (texel >= 0 && texel < size) return texel;
  if (wrap == Wrap::Clamp) return std::clamp(texel, 0, size - 1);
  const int period = wrap == Wrap::Mirror ? 2 * size : size;
  const int phase = (texel % period + period) % period;
  return phase < size ? phase : period - 1 - phase;
}

Vec4 read_texel(const TextureView& texture, int x, int y) {
  const size_t row = wrap_texel(y, texture.size.height, texture.sampling.wrap_v);
  const size_t index = row * texture.size.width + wrap_texel(x, texture.size.width, texture.sampling.wrap_u);
  if (texture.is_float) return static_cast<const Vec4*>(texture.texels)[index];
  const Rgba8 texel = static_cast<const Rgba8*>(texture.texels)[index];
  if (!texture.sampling.srgb) return Vec4(texel.r, texel.g, texel.b, texel.a) / 255.0f;
  return {kLinearFromSrgb[texel.r], kLinearFromSrgb[texel.g], kLinearFromSrgb[texel.b], texel.a / 255.0f};
}

}  // namespace

Vec4 sample_texture_on_host(const TextureView& texture, Vec2 uv) {
  constexpr float kIntegerLimit = 1e9f;  // Also catches NaN.
  const float shift = texture.sampling.bilinear ? 0.5f : 0.0f;
  const Vec2 position(clamp(uv.x * texture.size.width - shift, -kIntegerLimit, kIntegerLimit),
                      clamp(uv.y * texture.size.height - shift, -kIntegerLimit, kIntegerLimit));
  const Vec2 corner = floor(position);
  const int x = static_cast<int>(corner.x);
  const int y = static_cast<int>(corner.y);
  if (!texture.sampling.bilinear) return read_texel(texture, x, y);

  const Vec2 weight = position - corner;
  return mix(mix(read_texel(texture, x, y), read_texel(texture, x + 1, y), weight.x),
             mix(read_texel(texture, x, y + 1), read_texel(texture, x + 1, y + 1), weight.x), weight.y);
}

DeviceTexture::DeviceTexture(Device device, std::shared_ptr<const AnyImage> image, Sampling sampling)
    : device_(std::move(device)), image_(std::move(image)) {
  if (!image_) throw std::invalid_argument("a texture has no image");
  view_ = device_.backend().create_texture(
      std::visit([&](const auto& pixels) { return host_view(pixels, sampling); }, *image_));
}

DeviceTexture::~DeviceTexture() { device_.backend().destroy_texture(view_); }

}  // namespace glimmer
