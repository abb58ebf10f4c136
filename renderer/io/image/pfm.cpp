// The portable float map, which pbrt scenes use: a text header, then rows of floats from the bottom up.
#include <array>
#include <bit>
#include <stdexcept>

#include "glimmer/io/image/codecs.h"
#include "glimmer/io/text.h"

namespace glimmer {
namespace {

float take_float(std::string_view& bytes, std::endian order) {
  std::array<char, sizeof(float)> raw{};
  bytes.remove_prefix(bytes.copy(raw.data(), raw.size()));
  if (order != std::endian::native) std::ranges::reverse(raw);
  return std::bit_cast<float>(raw);
}

}  // namespace

bool is_pfm(std::string_view bytes) {
  return bytes.size() > 2 && (bytes.starts_with("PF") || bytes.starts_with("Pf")) && is_space(bytes[2]);
}

FloatImage decode_pfm(std::string_view bytes) {
  const size_t channels = take_word(bytes) == "PF" ? 3 : 1;
  const int64_t width = parse_number<int64_t>(take_word(bytes)).value_or(0);
  const ImageSize size = checked_image_size(width, parse_number<int64_t>(take_word(bytes)).value_or(0));
  const float scale = parse_number<float>(take_word(bytes)).value_or(0.0f);
  if (scale == 0.0f || !is_finite(scale)) throw std::runtime_error("the header lacks a scale");
  const size_t data_size = size.pixel_count() * channels * sizeof(float);
  if (bytes.size() <= data_size) throw std::runtime_error("the image is truncated");
  // The data may itself start with a line feed, so only its length can tell a CRLF from a CR.
  bytes.remove_prefix(bytes.starts_with("\r\n") && bytes.size() > data_size + 1 ? 2 : 1);

  const std::endian order = scale < 0.0f ? std::endian::little : std::endian::big;
  FloatImage image(size);
  for (uint32_t y = size.height; y-- > 0;) {
    for (uint32_t x = 0; x < size.width; ++x) {
      Vec3 color(take_float(bytes, order));
      if (channels == 3) color = Vec3{color.x, take_float(bytes, order), take_float(bytes, order)};
      image.at(x, y) = {std::abs(scale) * color, 1.0f};
    }
  }
  return image;
}

}  // namespace glimmer
