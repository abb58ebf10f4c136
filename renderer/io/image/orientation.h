#pragma once

#include "glimmer/math/image.h"

namespace glimmer {

/// How stored pixels become the upright image: they are transposed first, and then flipped.
struct Orientation {
  bool transposed = false;
  bool flipped_x = false;
  bool flipped_y = false;

  bool operator==(const Orientation&) const = default;
};

template <class Pixel>
Image<Pixel> upright(Image<Pixel> stored, Orientation orientation) {
  if (orientation == Orientation{}) return stored;
  Image<Pixel> image(orientation.transposed ? ImageSize{stored.size.height, stored.size.width} : stored.size);
  for (uint32_t y = 0; y < image.size.height; ++y) {
    const uint32_t row = orientation.flipped_y ? image.size.height - 1 - y : y;
    for (uint32_t x = 0; x < image.size.width; ++x) {
      const uint32_t column = orientation.flipped_x ? image.size.width - 1 - x : x;
      image.at(x, y) = orientation.transposed ? stored.at(row, column) : stored.at(column, row);
    }
  }
  return image;
}

}  // namespace glimmer
