#include "glimmer/film/denoise/learned/features.h"

#include "glimmer/device/launch.h"

namespace glimmer {

Surroundings measure_surroundings(const Device& device, const FilterInput& input, Buffer<Vec4>& squares) {
  const auto count = [](uint32_t side) { return (side + Surroundings::kSide - 1) / Surroundings::kSide; };
  const ImageSize picture = input.frame.size;
  const ImageSize size{count(picture.width), count(picture.height)};
  resize_buffer(squares, device, size.pixel_count());
  const Buffer<Vec4> columns(device, size_t{picture.width} * size.height);
  launch(device, columns.size(), kernels::SumColumns{input, columns.span()});
  launch(device, squares.size(),
         kernels::SumSquares{picture.width, size.width, columns.span(), squares.span()});
  return {size, squares.span()};
}

void describe_pixels(const Device& device, const FilterInput& input, const Surroundings& surroundings,
                     const Tensor& features) {
  launch(device, 4 * features.size.pixel_count(), kernels::DescribePixels{input, surroundings, features});
}

}  // namespace glimmer
