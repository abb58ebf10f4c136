// Radiance's RGBE format. stb reads it too, but never returns from a truncated file.
#include <array>
#include <span>
#include <stdexcept>

#include "glimmer/io/image/codecs.h"
#include "glimmer/io/text.h"

namespace glimmer {
namespace {

/// Three mantissas and the exponent that they share.
using Rgbe = std::array<uint8_t, 4>;

uint8_t take_byte(std::string_view& bytes) {
  if (bytes.empty()) throw std::runtime_error("the image is truncated");
  const char byte = bytes.front();
  bytes.remove_prefix(1);
  return static_cast<uint8_t>(byte);
}

ImageSize take_header(std::string_view& bytes) {
  for (std::string_view line = take_line(bytes); !line.empty(); line = take_line(bytes)) {
    if (line.starts_with("FORMAT=") && trim(line) != "FORMAT=32-bit_rle_rgbe") {
      throw std::runtime_error(excerpt(line) + " is not supported");
    }
  }
  std::string_view line = take_line(bytes);
  const auto take_side = [&](std::string_view axis) {
    if (take_word(line) != axis)
      throw std::runtime_error("the header lacks a size of the form -Y rows +X columns");
    return parse_number<int64_t>(take_word(line)).value_or(0);
  };
  const int64_t height = take_side("-Y");
  return checked_image_size(take_side("+X"), height);
}

void take_runs(std::string_view& bytes, std::span<Rgbe> row, size_t channel) {
  constexpr uint8_t kLongestLiteral = 128;
  while (!row.empty()) {
    const uint8_t code = take_byte(bytes);
    const bool repeats = code > kLongestLiteral;
    const size_t count = repeats ? code - kLongestLiteral : code;
    if (count == 0 || count > row.size()) throw std::runtime_error("the image is damaged");
    const uint8_t repeated = repeats ? take_byte(bytes) : 0;
    for (Rgbe& pixel : row.first(count)) pixel[channel] = repeats ? repeated : take_byte(bytes);
    row = row.subspan(count);
  }
}

void take_row(std::string_view& bytes, std::span<Rgbe> row) {
  const std::array<char, 4> run_marker{2, 2, static_cast<char>(row.size() >> 8),
                                       static_cast<char>(row.size())};
  if (bytes.starts_with({run_marker.data(), run_marker.size()})) {
    bytes.remove_prefix(run_marker.size());
    for (size_t channel = 0; channel < 4; ++channel) take_runs(bytes, row, channel);
    return;
  }
  for (Rgbe& pixel : row) {
    for (uint8_t& byte : pixel) byte = take_byte(bytes);
  }
}

Vec4 to_radiance(const Rgbe& pixel) {
  constexpr int kBias = 128 + 8;
  const float scale = pixel[3] == 0 ? 0.0f : std::ldexp(1.0f, pixel[3] - kBias);
  return {scale * Vec3(pixel[0], pixel[1], pixel[2]), 1.0f};
}

}  // namespace

bool is_radiance_hdr(std::string_view bytes) { return bytes.starts_with("#?"); }

FloatImage decode_radiance_hdr(std::string_view bytes) {
  FloatImage image;
  image.size = take_header(bytes);
  std::vector<Rgbe> row(image.size.width);
  for (uint32_t y = 0; y < image.size.height; ++y) {
    take_row(bytes, row);
    for (const Rgbe& pixel : row) image.pixels.push_back(to_radiance(pixel));
  }
  return image;
}

}  // namespace glimmer
