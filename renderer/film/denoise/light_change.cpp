#include "glimmer/film/denoise/light_change.h"

#include "glimmer/device/launch.h"

namespace glimmer {

Buffer<LightChange> measure_light_change(const Device& device, const Film& before, const Film& after) {
  const size_t count = before.size.pixel_count();
  const Buffer<kernels::LightPair> pairs(device, count);
  Buffer<kernels::ChangeSums> sums(device, count);
  Buffer<kernels::ChangeSums> wider(device, count);
  Buffer<LightChange> changes(device, count);
  launch(device, count,
         kernels::PairLight{{before.light.pixels.span(), after.light.pixels.span()},
                            {before.guides.pixels.span(), after.guides.pixels.span()},
                            pairs.span()});
  launch(device, count, kernels::FindGains{before.size, pairs.span(), changes.span(), sums.span()});
  for (const int step : {1, 3, 9}) {
    launch(device, count,
           kernels::WidenChanges{before.size, step, step > 1, sums.span(), wider.span(), changes.span()});
    std::swap(sums, wider);
  }
  return changes;
}

}  // namespace glimmer
