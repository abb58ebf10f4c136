#include "glimmer/engine/gpu_image.h"

#include <stdexcept>

#include "glimmer/device/buffer.h"
#include "glimmer/device/launch.h"

namespace glimmer {

template <class Number>
SharedImage read_pixels(const Device& queue, const PixelRows<Number>& rows) {
  using Pixel = PixelOf<Number>;
  const auto pixels = std::make_shared<const Buffer<Pixel>>(queue, rows.size.pixel_count());
  const auto bad_count = zeroed_buffer<uint32_t>(queue, 1);
  launch(queue, pixels->size(), kernels::ReadPixels<Number>{rows, pixels->data(), bad_count.data()});
  if (download_value(queue, bad_count.data()) > 0)
    throw std::invalid_argument("pixels must be finite and not negative");

  const auto download = [pixels, size = rows.size] {
    Image<Pixel> image;
    image.size = size;
    image.pixels = pixels->download();
    return std::make_shared<const AnyImage>(std::move(image));
  };
  if (!queue.is_cuda()) return download();
  const GpuPixels view{rows.size, pixels->data(), std::is_same_v<Number, float>};
  return SharedImage(std::make_shared<const GpuImage>(queue.cuda_queue().ordinal, view, download));
}

template SharedImage read_pixels(const Device&, const PixelRows<float>&);
template SharedImage read_pixels(const Device&, const PixelRows<uint8_t>&);

}  // namespace glimmer
