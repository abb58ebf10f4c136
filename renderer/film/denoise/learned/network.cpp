#include "glimmer/film/denoise/learned/network.h"

#include <stdexcept>
#include <string_view>

#include "glimmer/device/launch.h"

namespace glimmer {

namespace embedded {
std::string_view denoiser_weights();
}  // namespace embedded

namespace {

// In planes of 16 channels.
constexpr uint32_t kInputPlanes = 4;
constexpr std::array<uint32_t, Network::kLevels> kEncoderPlanes = {2, 3, 4, 6};
constexpr std::array<uint32_t, Network::kLevels> kDecoderPlanes = {3, 3, 4, 6};
constexpr uint32_t kPredictionPlanes = 2;

template <class Kernel>
void launch_layer(const Device& device, const Convolution& layer) {
  const Kernel kernel{layer};
  launch(device, kernel.count(), kernel);
}

std::span<const Chunk> stored_parameters() {
  const std::string_view bytes = embedded::denoiser_weights();
  return {reinterpret_cast<const Chunk*>(bytes.data()), bytes.size() / sizeof(Chunk)};
}

}  // namespace

void convolve(const Device& device, const Convolution& layer, bool on_tensor_cores) {
  if (!on_tensor_cores) return launch_layer<kernels::ConvolvePixels>(device, layer);
  if (layer.radius == 0) return launch_layer<kernels::ConvolveTiles<4, 0, 1>>(device, layer);
  if (layer.stride == 2) {
    if (layer.output.planes % 3 == 0) return launch_layer<kernels::ConvolveTiles<6, 1, 2>>(device, layer);
    return launch_layer<kernels::ConvolveTiles<4, 1, 2>>(device, layer);
  }
  if (layer.output.planes % 3 == 0) return launch_layer<kernels::ConvolveTiles<6, 1, 1>>(device, layer);
  launch_layer<kernels::ConvolveTiles<4, 1, 1>>(device, layer);
}

Network::Network(Device device) : device_(std::move(device)), parameters_(device_, stored_parameters()) {}

Network::Memory::Memory(const Device& device, ImageSize picture) {
  const auto halved = [](uint32_t side) { return (side + (1u << kLevels) - 1) >> kLevels << (kLevels - 1); };
  size = {halved(picture.width), halved(picture.height)};
  turns[0] = {device, size.pixel_count() * kInputPlanes};
  turns[1] = {device, size.pixel_count() * kDecoderPlanes[0]};
  for (uint32_t level = 0; level < kLevels; ++level)
    skips[level] = {device, size_of(level).pixel_count() * kEncoderPlanes[level]};
}

Tensor Network::Memory::input() const { return {turns[0].data(), size, kInputPlanes}; }

Network::Prediction Network::run(const Memory& memory) const {
  std::span<const Chunk> unused = parameters_.span();
  const auto add_layer = [&](int radius, const Tensor& input, const Tensor& coarse_input,
                             const Tensor& output) {
    Convolution layer{input,  coarse_input, output, input.size.width / output.size.width,
                      radius, unused.data()};
    const size_t weights = size_t{layer.input_planes()} * (radius > 0 ? 9 : 1) * layer.channels();
    if (weights + output.planes > unused.size())
      throw std::logic_error("the denoiser's weights are for another network");
    layer.biases = layer.weights + weights;
    unused = unused.subspan(weights + output.planes);
    convolve(device_, layer, device_.has_tensor_cores());
    return output;
  };

  Chunk* const even = memory.turns[0].data();
  Chunk* const odd = memory.turns[1].data();
  std::array<Tensor, kLevels> skips;
  Tensor last = memory.input();
  for (uint32_t level = 0; level < kLevels; ++level) {
    const ImageSize size = memory.size_of(level);
    const bool is_bottom = level + 1 == kLevels;
    last = add_layer(1, last, {}, {is_bottom ? even : odd, size, kEncoderPlanes[level]});
    last = skips[level] =
        add_layer(1, last, {}, {is_bottom ? odd : memory.skips[level].data(), size, kEncoderPlanes[level]});
  }
  Prediction prediction;
  for (uint32_t level = kLevels; level-- > 0;) {
    const ImageSize size = memory.size_of(level);
    if (level + 1 < kLevels) {
      last = add_layer(1, skips[level], last, {even, size, kDecoderPlanes[level]});
      last = add_layer(1, last, {}, {odd, size, kDecoderPlanes[level]});
    }
    prediction.for_levels[level] =
        add_layer(0, last, {}, {memory.skips[level].data(), size, kPredictionPlanes});
  }
  prediction.for_pixels = add_layer(0, last, {}, memory.input());
  return prediction;
}

}  // namespace glimmer
