#include "glimmer/film/bloom.h"

#include "glimmer/device/launch.h"

namespace glimmer {

Glow make_glow(const Device& device, ImageView light, const Mat3& gain, float share_of_height) {
  constexpr float kRowsOfWhole = 256.0f;
  constexpr size_t kLevels = 6;
  const float scale = min(kRowsOfWhole * share_of_height / static_cast<float>(light.size.height), 1.0f);
  const auto scaled = [scale](uint32_t side) {
    return max(static_cast<uint32_t>(std::round(scale * side)), 1u);
  };

  std::vector<Glow> levels;
  for (ImageSize size{scaled(light.size.width), scaled(light.size.height)}; levels.size() < kLevels;
       size = {(size.width + 1) / 2, (size.height + 1) / 2})
    levels.push_back({size, Buffer<Vec4>(device, size.pixel_count())});
  launch(device, levels[0].pixels.size(), kernels::GatherExcess{light, gain, levels[0].view()});
  for (size_t level = 1; level < kLevels; ++level)
    launch(device, levels[level].pixels.size(),
           kernels::ShrinkGlow{levels[level - 1].view(), levels[level].view()});
  for (size_t level = kLevels - 1; level > 0; --level)
    launch(device, levels[level - 1].pixels.size(),
           kernels::WidenGlow{levels[level].view(), levels[level - 1].view()});
  return std::move(levels[0]);
}

}  // namespace glimmer
