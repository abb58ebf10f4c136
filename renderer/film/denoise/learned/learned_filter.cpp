#include "glimmer/film/denoise/learned/learned_filter.h"

#include "glimmer/device/launch.h"
#include "glimmer/film/denoise/learned/features.h"
#include "glimmer/film/denoise/learned/pyramid.h"

namespace glimmer {

void LearnedFilter::run(const FilterInput& input, std::span<Vec4> scratch, std::span<Filtered> output) const {
  const Network::Memory memory(device_, input.frame.size);
  Buffer<Vec4> squares;
  describe_pixels(device_, input, measure_surroundings(device_, input, squares), memory.input());
  const Network::Prediction prediction = network_.run(memory);
  std::array<Buffer<Vec4>, Network::kLevels> shrunk;
  std::array<Buffer<Vec4>, Network::kLevels> filtered;

  std::array<WeightedImage, Network::kLevels + 1> pyramid{{{input.frame.size, scratch.data()}}};
  launch(device_, scratch.size(), kernels::StartPyramid{input, prediction.for_pixels, pyramid[0]});
  for (uint32_t level = 0; level < Network::kLevels; ++level) {
    const Tensor& weights = prediction.for_levels[level];
    shrunk[level] = {device_, weights.size.pixel_count()};
    pyramid[level + 1] = {weights.size, shrunk[level].data()};
    launch(device_, shrunk[level].size(), kernels::ShrinkLevel{weights, pyramid[level], pyramid[level + 1]});
  }
  WeightedImage coarser;
  for (uint32_t level = Network::kLevels; level-- > 0;) {
    filtered[level] = {device_, shrunk[level].size()};
    const WeightedImage result{pyramid[level + 1].size, filtered[level].data()};
    launch(device_, filtered[level].size(),
           kernels::FilterLevel{prediction.for_levels[level], pyramid[level + 1], coarser, result});
    coarser = result;
  }
  launch(device_, output.size(),
         kernels::FinishPyramid{input, prediction.for_pixels, pyramid[0], coarser, output});
}

}  // namespace glimmer
