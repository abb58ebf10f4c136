#include <algorithm>
#include <climits>
#include <cstring>
#include <memory>
#include <stdexcept>

#include <stb_image.h>
#include <stb_image_write.h>

#include "glimmer/io/image/codecs.h"

namespace glimmer {
namespace {

constexpr int kChannels = sizeof(Rgba8);

/// Feeds stb and notes whether it wanted more, because it would fill in a truncated image without a word.
struct Source {
  std::string_view rest;
  bool ran_out = false;

  static int read(void* user, char* buffer, int wanted) {
    constexpr int kReadAhead = 128;  // The one request that stb does not need in full.
    Source& source = *static_cast<Source*>(user);
    const auto given = static_cast<int>(source.rest.copy(buffer, wanted));
    source.rest.remove_prefix(given);
    if (given < wanted && (given == 0 || wanted != kReadAhead)) source.ran_out = true;
    return given;
  }

  static void skip(void* user, int count) {
    std::string_view& rest = static_cast<Source*>(user)->rest;
    rest.remove_prefix(std::min<size_t>(count, rest.size()));
  }

  static int at_end(void* user) { return static_cast<Source*>(user)->rest.empty(); }
};

constexpr stbi_io_callbacks kCallbacks{Source::read, Source::skip, Source::at_end};

/// stb allocates the whole image on the word of its header.
void check_header(std::string_view bytes) {
  constexpr size_t kMostPixelsPerByte = 10'000;  // A blank one-bit PNG reaches 8,256.
  Source source{bytes};
  int width = 0;
  int height = 0;
  if (!stbi_info_from_callbacks(&kCallbacks, &source, &width, &height, nullptr)) {
    throw std::runtime_error("not a readable PNG, JPEG, WebP, TGA, BMP, HDR or EXR image");
  }
  // A BMP that is stored from the top has a negative height.
  if (checked_image_size(width, std::abs(int64_t{height})).pixel_count() >
      bytes.size() * kMostPixelsPerByte) {
    throw std::runtime_error("the image is truncated");
  }
}

template <class Pixel, class Load>
Image<Pixel> decode_with(Load load, std::string_view bytes) {
  check_header(bytes);
  Source source{bytes};
  int width = 0;
  int height = 0;
  const std::unique_ptr<void, void (*)(void*)> pixels(
      load(&kCallbacks, &source, &width, &height, nullptr, kChannels), stbi_image_free);
  if (source.ran_out) throw std::runtime_error("the image is truncated");
  if (!pixels) throw std::runtime_error("the image is damaged");

  Image<Pixel> image(checked_image_size(width, height));
  std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(Pixel));
  return image;
}

void append_to_string(void* user, void* bytes, int count) {
  static_cast<std::string*>(user)->append(static_cast<const char*>(bytes), count);
}

}  // namespace

void check_byte_image_size(ImageSize size) {
  // stb counts bytes, with one more for each row, in an int.
  if ((size.pixel_count() + size.height) * kChannels > INT_MAX / 2) {
    throw std::runtime_error("the image is too large for this format; use .exr");
  }
}

ByteImage decode_byte_image(std::string_view bytes) {
  return decode_with<Rgba8>(stbi_load_from_callbacks, bytes);
}

bool is_16_bit_image(std::string_view bytes) {
  Source source{bytes};
  return stbi_is_16_bit_from_callbacks(&kCallbacks, &source) != 0;
}

Image<glm::u16vec4> decode_16_bit_image(std::string_view bytes) {
  return decode_with<glm::u16vec4>(stbi_load_16_from_callbacks, bytes);
}

std::string encode_png(const ByteImage& image) {
  const auto [width, height] = image.size;
  std::string bytes;
  if (!stbi_write_png_to_func(append_to_string, &bytes, width, height, kChannels, image.pixels.data(), 0)) {
    throw std::runtime_error("the image could not be encoded as PNG");
  }
  return bytes;
}

std::string encode_jpeg(const ByteImage& image) {
  constexpr int kQuality = 95;  // Above 90, stb keeps colour at full resolution.
  const auto [width, height] = image.size;
  std::string bytes;
  if (!stbi_write_jpg_to_func(append_to_string, &bytes, width, height, kChannels, image.pixels.data(),
                              kQuality)) {
    throw std::runtime_error("the image could not be encoded as JPEG");
  }
  return bytes;
}

}  // namespace glimmer
