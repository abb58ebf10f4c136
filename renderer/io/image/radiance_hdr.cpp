// Radiance's RGBE format. stb reads it too, but never returns from a truncated file.
#include <array>
#include <span>
#include <stdexcept>

#include "glimmer/io/image/codecs.h"
#include "glimmer/io/image/orientation.h"
#include "glimmer/io/image/primaries.h"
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

struct RadianceHeader {
  ImageSize size;  ///< As it is stored.
  Orientation orientation;
  Vec3 exposure{1.0f};  ///< What the pixels have been multiplied by.
  Primaries primaries;
  bool is_xyz = false;
};

/// Zero if there is none.
float take_header_number(std::string_view& text) {
  return parse_number<float>(take_word(text)).value_or(0.0f);
}

void apply_variable(std::string_view name, std::string_view value, RadianceHeader& header) {
  if (name == "FORMAT") {
    header.is_xyz = trim(value) == "32-bit_rle_xyze";
    if (!header.is_xyz && trim(value) != "32-bit_rle_rgbe")
      throw std::runtime_error("the format " + excerpt(trim(value)) + " is not supported");
  } else if (name == "EXPOSURE" || name == "COLORCORR") {
    // Each program that scales the pixels adds such a line, so they all count.
    Vec3 factor(take_header_number(value));
    if (name == "COLORCORR") factor = Vec3{factor.x, take_header_number(value), take_header_number(value)};
    if (max_component(-factor) < 0.0f && is_finite(factor)) header.exposure *= factor;
  } else if (name == "PRIMARIES") {
    Primaries& primaries = header.primaries;
    for (Vec2* point : {&primaries.red, &primaries.green, &primaries.blue, &primaries.white})
      *point = Vec2{take_header_number(value), take_header_number(value)};
  }
}

/// The usual line is "-Y rows +X columns", in which Y points up. The first axis is the one that changes
/// slowest.
void apply_resolution(std::string_view line, RadianceHeader& header) {
  const std::string_view slow = take_word(line);
  const int64_t rows = parse_number<int64_t>(take_word(line)).value_or(0);
  const std::string_view fast = take_word(line);
  const bool transposed = slow.ends_with('X');
  const std::string_view x = transposed ? slow : fast;
  const std::string_view y = transposed ? fast : slow;
  if ((x != "+X" && x != "-X") || (y != "+Y" && y != "-Y"))
    throw std::runtime_error("the header lacks a size of the form -Y rows +X columns");
  header.size = checked_image_size(parse_number<int64_t>(take_word(line)).value_or(0), rows);
  header.orientation = {transposed, x == "-X", y == "+Y"};
}

RadianceHeader take_header(std::string_view& bytes) {
  RadianceHeader header;
  for (std::string_view line = take_line(bytes); !line.empty(); line = take_line(bytes)) {
    const size_t equals = line.find('=');
    if (equals != std::string_view::npos)
      apply_variable(line.substr(0, equals), line.substr(equals + 1), header);
  }
  apply_resolution(take_line(bytes), header);
  return header;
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

Vec3 to_radiance(const Rgbe& pixel) {
  constexpr int kBias = 128 + 8;
  const float scale = pixel[3] == 0 ? 0.0f : std::ldexp(1.0f, pixel[3] - kBias);
  return scale * Vec3(pixel[0], pixel[1], pixel[2]);
}

}  // namespace

bool is_radiance_hdr(std::string_view bytes) { return bytes.starts_with("#?"); }

FloatImage decode_radiance_hdr(std::string_view bytes) {
  const RadianceHeader header = take_header(bytes);
  FloatImage image;
  image.size = header.size;
  std::vector<Rgbe> row(image.size.width);
  for (uint32_t y = 0; y < image.size.height; ++y) {
    take_row(bytes, row);
    for (const Rgbe& pixel : row) image.pixels.emplace_back(to_radiance(pixel) / header.exposure, 1.0f);
  }
  convert_to_srgb_primaries(image, header.is_xyz ? kXyzPrimaries : header.primaries);
  return upright(std::move(image), header.orientation);
}

}  // namespace glimmer
