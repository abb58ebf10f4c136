#pragma once

#include <variant>
#include <vector>

#include "glimmer/math/color.h"

namespace glimmer {

struct ImageSize {
  uint32_t width = 0;
  uint32_t height = 0;

  bool operator==(const ImageSize&) const = default;

  GLIMMER_HD size_t pixel_count() const { return size_t{width} * height; }
  GLIMMER_HD float aspect() const { return static_cast<float>(width) / static_cast<float>(height); }
};

/// A part of a picture, whose points run from (0, 0) at the top left to (1, 1).
struct Region {
  Vec2 lower{0.0f};
  Vec2 upper{1.0f};

  bool operator==(const Region&) const = default;

  GLIMMER_HD Vec2 size() const { return upper - lower; }
  /// Where a point of the region is in the whole picture.
  GLIMMER_HD Vec2 to_whole(Vec2 point) const { return lower + point * size(); }
  /// The aspect of the whole picture, if the region has this many pixels.
  GLIMMER_HD float whole_aspect(ImageSize pixels) const { return pixels.aspect() * size().y / size().x; }
};

/// The index of the pixel that holds a point. Points run from (0, 0) at the top left to (1, 1).
GLIMMER_HD uint32_t pixel_under(ImageSize size, Vec2 point) {
  const glm::uvec2 place(point * Vec2(size.width, size.height));
  return min(place.y, size.height - 1) * size.width + min(place.x, size.width - 1);
}

/// Pixels in rows, from the top left.
template <class Pixel>
struct Image {
  ImageSize size;
  std::vector<Pixel> pixels;

  Image() = default;
  explicit Image(ImageSize image_size, Pixel fill = {})
      : size(image_size), pixels(size.pixel_count(), fill) {}

  Pixel& at(uint32_t x, uint32_t y) { return pixels[size_t{y} * size.width + x]; }
  const Pixel& at(uint32_t x, uint32_t y) const { return pixels[size_t{y} * size.width + x]; }
};

using ByteImage = Image<Rgba8>;
using FloatImage = Image<Vec4>;  ///< Always linear.
using AnyImage = std::variant<ByteImage, FloatImage>;

/// What a texture coordinate outside [0, 1] reads.
enum class Wrap : uint8_t { Repeat, Clamp, Mirror };

/// How an image is read as a texture. Coordinates (0, 0) are its top left corner.
struct Sampling {
  bool srgb = true;  ///< Whether the colour channels of a ByteImage are sRGB-encoded. Alpha never is.
  bool bilinear = true;
  Wrap wrap_u = Wrap::Repeat;
  Wrap wrap_v = Wrap::Repeat;

  bool operator==(const Sampling&) const = default;
};

}  // namespace glimmer
