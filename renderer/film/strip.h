#pragma once

#include <span>
#include <vector>

#include "glimmer/math/image.h"

namespace glimmer {

/// Waves count pixels down the columns of bands that are this high, so that 32 in a row form an 8x4 tile.
inline constexpr uint32_t kBandHeight = 4;

/// Where the pixel with this number lies.
GLIMMER_HD glm::uvec2 position_in_bands(ImageSize image, uint32_t pixel) {
  const uint32_t top = pixel / (kBandHeight * image.width) * kBandHeight;
  const uint32_t height = min(kBandHeight, image.height - top);
  const uint32_t in_band = pixel - top * image.width;
  return {in_band / height, top + in_band % height};
}

/// Its place in a pass, which is stored row by row.
GLIMMER_HD size_t film_index(ImageSize image, uint32_t pixel) {
  const glm::uvec2 position = position_in_bands(image, pixel);
  return size_t{position.y} * image.width + position.x;
}

/// Noise is measured, and samples are shared out, by tiles of this many consecutive pixels.
inline constexpr uint32_t kTilePixels = 64;

inline uint32_t tile_count(ImageSize image) {
  return static_cast<uint32_t>((image.pixel_count() + kTilePixels - 1) / kTilePixels);
}

/// Whole rows of a picture. It begins and ends between bands, so its pixels are consecutive for a wave too.
class Strip {
 public:
  Strip() = default;
  explicit Strip(ImageSize picture) : picture_(picture), bottom_(picture.height) {}

  /// Strips that cover a picture, so that what only post-processing needs never takes much memory.
  static std::vector<Strip> cut(ImageSize picture) {
    std::vector<Strip> strips;
    for (uint32_t top = 0; top < picture.height; top += kMostRows)
      strips.push_back({picture, top, top + kMostRows});
    return strips;
  }

  /// With at least so many more rows above and below, as far as the picture goes.
  Strip widened(uint32_t rows) const {
    const uint32_t margin = (rows + kBandHeight - 1) / kBandHeight * kBandHeight;
    return {picture_, top_ - min(top_, margin), bottom_ + margin};
  }

  bool holds(const Strip& other) const {
    return picture_ == other.picture_ && top_ <= other.top_ && bottom_ >= other.bottom_;
  }

  ImageSize picture() const { return picture_; }
  ImageSize size() const { return {picture_.width, bottom_ - top_}; }
  uint32_t first_pixel() const { return top_ * picture_.width; }

  /// Its share of the values of a strip that holds it. Without any values, there is none.
  template <class T>
  std::span<T> part_of(std::span<T> values, const Strip& holder) const {
    if (values.empty()) return values;
    return values.subspan(first_pixel() - holder.first_pixel(), size().pixel_count());
  }

  template <class T>
  std::span<T> part_of(std::span<T> whole_picture) const {
    return part_of(whole_picture, Strip(picture_));
  }

  bool operator==(const Strip&) const = default;

 private:
  static constexpr uint32_t kMostRows = 544;  ///< The usual sizes, multiples of 540, then leave no sliver.
  static_assert(kMostRows % 16 == 0, "bands and the learned filter's pyramid must not straddle two strips");

  Strip(ImageSize picture, uint32_t top, uint32_t bottom)
      : picture_(picture), top_(top), bottom_(min(bottom, picture.height)) {}

  ImageSize picture_;
  uint32_t top_ = 0;
  uint32_t bottom_ = 0;
};

}  // namespace glimmer
