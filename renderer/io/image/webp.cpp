#include <cstring>
#include <memory>
#include <stdexcept>

#include <webp/decode.h>

#include "glimmer/io/image/codecs.h"

namespace glimmer {

bool is_webp(std::string_view bytes) {
  return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8).starts_with("WEBP");
}

ByteImage decode_webp(std::string_view bytes) {
  const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(data, bytes.size(), &features) != VP8_STATUS_OK)
    throw std::runtime_error("the image is damaged");
  if (features.has_animation != 0) throw std::runtime_error("the image is animated; save one frame of it");
  const ImageSize size = checked_image_size(features.width, features.height);

  // A few bytes can hold a huge blank image, so only decoding can show that a size is false. The library does
  // not touch its buffer before it decodes into it, so a false size costs no real memory.
  const std::unique_ptr<uint8_t, void (*)(void*)> pixels(WebPDecodeRGBA(data, bytes.size(), nullptr, nullptr),
                                                         WebPFree);
  if (!pixels) throw std::runtime_error("the image is damaged or truncated");
  ByteImage image(size);
  std::memcpy(image.pixels.data(), pixels.get(), size.pixel_count() * sizeof(Rgba8));
  return image;
}

}  // namespace glimmer
