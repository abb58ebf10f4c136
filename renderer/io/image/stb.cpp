#include <algorithm>
#include <climits>
#include <cstring>
#include <memory>
#include <stdexcept>

#include <stb_image.h>

#include "glimmer/io/image/codecs.h"

namespace glimmer {
namespace {

constexpr int kChannels = sizeof(Rgba8);

/// Feeds stb, and records whether it read past the end, because it would silently fill in a truncated image.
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

/// Checks the size first, because stb allocates whatever the header claims.
void check_header(std::string_view bytes) {
  Source source{bytes};
  int width = 0;
  int height = 0;
  if (!stbi_info_from_callbacks(&kCallbacks, &source, &width, &height, nullptr)) {
    throw std::runtime_error("not a readable PNG, JPEG, WebP, TGA, BMP, HDR or EXR image");
  }
  // A BMP that is stored from the top has a negative height.
  const ImageSize size = checked_image_size(width, std::abs(int64_t{height}), bytes.size());
  if (size.pixel_count() * kChannels > INT_MAX)
    throw std::runtime_error("the image is too large for its format; convert it to PNG");
}

}  // namespace

ByteImage decode_with_stb(std::string_view bytes) {
  check_header(bytes);
  Source source{bytes};
  int width = 0;
  int height = 0;
  const std::unique_ptr<void, void (*)(void*)> pixels(
      stbi_load_from_callbacks(&kCallbacks, &source, &width, &height, nullptr, kChannels), stbi_image_free);
  if (source.ran_out) throw std::runtime_error("the image is truncated");
  if (!pixels) throw std::runtime_error("the image is damaged");

  ByteImage image(checked_image_size(width, height));
  std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(Rgba8));
  return image;
}

}  // namespace glimmer
