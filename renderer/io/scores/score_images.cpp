#include "glimmer/io/scores/score_images.h"

#include <cstring>

#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/image/codecs.h"
#include "glimmer/io/image/read_image.h"
#include "glimmer/io/npy/array.h"

namespace glimmer {
namespace {

template <class Pixel>
ScoreImage first_channel(const Image<Pixel>& image, float white) {
  ScoreImage result{Image<float>(image.size)};
  for (size_t index = 0; index < image.pixels.size(); ++index) {
    const Pixel& pixel = image.pixels[index];
    result.scores.pixels[index] = static_cast<float>(pixel.r) / white;
    result.had_color |= pixel.r < pixel.g || pixel.r > pixel.g || pixel.r < pixel.b || pixel.r > pixel.b;
  }
  return result;
}

template <class Number>
Image<float> array_scores(const npy::Array& array, ImageSize size) {
  if (array.data.size() < size.pixel_count() * sizeof(Number))
    throw std::runtime_error("the array is truncated");
  Image<float> scores(size);
  for (uint32_t y = 0; y < size.height; ++y) {
    for (uint32_t x = 0; x < size.width; ++x) {
      const size_t index = array.fortran_order ? size_t{x} * size.height + y : size_t{y} * size.width + x;
      Number value{};
      std::memcpy(&value, array.data.data() + index * sizeof(Number), sizeof(Number));
      scores.at(x, y) = static_cast<float>(value);
    }
  }
  return scores;
}

Image<float> array_scores(const npy::Array& array) {
  const std::vector<uint64_t>& shape = array.shape;
  if (shape.size() != 2 && (shape.size() != 3 || shape[2] != 1))
    throw std::runtime_error("the array's shape must be (height, width)");
  const ImageSize size = checked_image_size(static_cast<int64_t>(shape[1]), static_cast<int64_t>(shape[0]));
  if (array.type == "<f4") return array_scores<float>(array, size);
  if (array.type == "<f8") return array_scores<double>(array, size);
  throw std::runtime_error("the array must hold float32 or float64");
}

}  // namespace

ScoreImage read_score_image(const std::filesystem::path& path) try {
  const std::string bytes = read_file(path);
  if (bytes.starts_with("\x93NUMPY")) return {array_scores(npy::parse_array(bytes, path))};
  // stb neither scales these by their own maximum nor, in every version, reads 16 bits in the right order.
  if (bytes.starts_with("P5") || bytes.starts_with("P6"))
    throw std::runtime_error("scores cannot be read from PGM or PPM; convert it to PNG");
  AnyImage image = decode_image(bytes, path, ImageContent::Data);
  if (const auto* floats = std::get_if<FloatImage>(&image)) return first_channel(*floats, 1.0f);
  return first_channel(upright(std::get<ByteImage>(std::move(image)), exif_orientation(bytes)), 255.0f);
} catch (const FileError&) {
  throw;
} catch (const std::runtime_error& error) {
  throw FileError(path, error.what());
}

}  // namespace glimmer
