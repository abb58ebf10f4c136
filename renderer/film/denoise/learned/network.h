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

  /// Room for the layers' results for one picture, whose sides are rounded up to suit the last level.
  struct Memory {
    Memory(const Device& device, ImageSize picture);

    ImageSize size_of(uint32_t level) const { return {size.width >> level, size.height >> level}; }
    /// Where to put the features, at double size.
    Tensor input() const;

    ImageSize size;                            ///< Of the first level.
    std::array<Buffer<Chunk>, 2> turns;        ///< Each layer reads one and writes the other.
    std::array<Buffer<Chunk>, kLevels> skips;  ///< From the encoder to the decoder, and then the predictions.
  };

  struct Prediction {
    Tensor for_pixels;  ///< At double size. It takes the input's place.
    std::array<Tensor, kLevels> for_levels;
  };

  explicit Network(Device device);

  /// Queues the layers. The result lies in the memory.
  Prediction run(const Memory& memory) const;

 private:
  Device device_;
  Buffer<Chunk> parameters_;
};

}  // namespace glimmer
