#pragma once

#include <span>

#include "glimmer/device/buffer.h"
#include "glimmer/film/denoise/learned/convolution.h"

namespace glimmer {

/// Queues one layer. Tensor cores are imitated on a CPU, which is slower still than the plain version.
void convolve(const Device& device, const Convolution& layer, bool on_tensor_cores);

/// The U-Net that predicts the filter's weights. training/network.py has the same layers in the same order.
class Network {
 public:
  /// Each has half the sides of the last, and the first half of the picture's.
  static constexpr uint32_t kLevels = 4;

  explicit Network(Device device);

  /// Where to put the features of a picture, at double size. Its sides are rounded up to suit the last level.
  Tensor input(ImageSize picture);

  struct Prediction {
    Tensor for_pixels;  ///< At double size. It takes the input's place.
    std::array<Tensor, kLevels> for_levels;
  };

  /// Queues the layers. The result lasts until the next input.
  Prediction run();

 private:
  struct Level {
    ImageSize size;
    Buffer<Chunk> skip;  ///< From the encoder to the decoder, and then the prediction.
    Buffer<Chunk> first;
    Buffer<Chunk> second;
  };

  Device device_;
  Buffer<Chunk> parameters_;
  Buffer<Chunk> input_;
  std::array<Level, kLevels> levels_;
};

}  // namespace glimmer
