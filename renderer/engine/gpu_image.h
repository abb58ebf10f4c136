// Makes an image of a caller's array on a GPU, without a copy to the host.
#pragma once

#include "glimmer/device/atomic.h"
#include "glimmer/device/device.h"
#include "glimmer/scene/shared_image.h"

namespace glimmer {

template <class Number>
using PixelOf = std::conditional_t<std::is_same_v<Number, float>, Vec4, Rgba8>;

/// Dense pixels of one to four numbers. One channel is grey, and the second of two is alpha.
template <class Number>
struct PixelRows {
  ImageSize size;
  const Number* numbers;
  uint32_t channels;

  GLIMMER_HD PixelOf<Number> operator[](size_t index) const {
    constexpr Number kOpaque = std::is_same_v<Number, float> ? 1 : 255;
    const Number* first = numbers + index * channels;
    const size_t step = channels < 3 ? 0 : 1;
    return {first[0], first[step], first[2 * step], channels % 2 == 0 ? first[channels - 1] : kOpaque};
  }
};

/// `rows` lie on the queue's device. Throws std::invalid_argument if a float is negative or not finite. The
/// result keeps the queue for itself.
template <class Number>
SharedImage read_pixels(const Device& queue, const PixelRows<Number>& rows);

namespace kernels {

template <class Number>
struct ReadPixels {
  PixelRows<Number> rows;
  PixelOf<Number>* pixels;
  uint32_t* bad_count;

  GLIMMER_HD void operator()(uint32_t index) const {
    const auto pixel = pixels[index] = rows[index];
    if constexpr (std::is_same_v<Number, float>) {
      if (!all(greaterThanEqual(pixel, Vec4(0.0f))) || any(isinf(pixel))) atomic_add(*bad_count, 1);
    }
  }
};

}  // namespace kernels
}  // namespace glimmer
