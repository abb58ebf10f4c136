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
  if (layer.radius == 0) return launch_layer<kernels::ConvolveTiles<4, 0>>(device, layer);
  if (layer.output.planes % 3 == 0) return launch_layer<kernels::ConvolveTiles<6, 1>>(device, layer);
  launch_layer<kernels::ConvolveTiles<4, 1>>(device, layer);
}

Network::Network(Device device) : device_(std::move(device)), parameters_(device_, stored_parameters()) {}

Tensor Network::input(ImageSize picture) {
  const auto coarsest = [](uint32_t side) { return (side + (1u << kLevels) - 1) >> kLevels; };
  for (uint32_t number = 0; number < kLevels; ++number) {
    Level& level = levels_[number];
    level.size = {coarsest(picture.width) << (kLevels - 1 - number), coarsest(picture.height)
                                                                         << (kLevels - 1 - number)};
    resize_buffer(level.skip, device_, level.size.pixel_count() * kEncoderPlanes[number]);
    resize_buffer(level.first, device_, level.size.pixel_count() * kDecoderPlanes[number]);
    resize_buffer(level.second, device_, level.size.pixel_count() * kDecoderPlanes[number]);
  }
  resize_buffer(input_, device_, levels_[0].size.pixel_count() * kInputPlanes);
  return {input_.data(), levels_[0].size, kInputPlanes};
}

Network::Prediction Network::run() {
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

  const Tensor input{input_.data(), levels_[0].size, kInputPlanes};
  std::array<Tensor, kLevels> skips;
  Tensor last = input;
  for (uint32_t number = 0; number < kLevels; ++number) {
    const Level& level = levels_[number];
    last = add_layer(1, last, {}, {level.first.data(), level.size, kEncoderPlanes[number]});
    const bool is_bottom = number + 1 == kLevels;
    last = skips[number] = add_layer(
        1, last, {}, {(is_bottom ? level.second : level.skip).data(), level.size, kEncoderPlanes[number]});
  }
  Prediction prediction;
  for (uint32_t number = kLevels; number-- > 0;) {
    const Level& level = levels_[number];
    if (number + 1 < kLevels) {
      last = add_layer(1, skips[number], last, {level.first.data(), level.size, kDecoderPlanes[number]});
      last = add_layer(1, last, {}, {level.second.data(), level.size, kDecoderPlanes[number]});
    }
    prediction.for_levels[number] =
        add_layer(0, last, {}, {level.skip.data(), level.size, kPredictionPlanes});
  }
  prediction.for_pixels = add_layer(0, last, {}, input);
  return prediction;
}

}  // namespace glimmer
