#include "glimmer/integrator/survey/survey.h"

#include "glimmer/integrator/resize_buffer.h"
#include "glimmer/integrator/survey/stages.h"

namespace glimmer {

void Survey::extend(const Shot& shot, Reach reach, uint32_t wanted, uint32_t budget) {
  constexpr uint32_t kMostMirrors = 6;
  if (std::exchange(reach_, reach) != reach) restart();
  resize_buffer(pixels_, device_, shot.size.pixel_count());

  kernels::SurveyPixels kernel{shot, 0, min(kMostMirrors, shot.settings.max_depth), pixels_.span()};
  if (reach == Reach::FirstSurface) {
    kernel.most_mirrors = 0;
    kernel.shot.world.backdrop = {};
  }
  for (const uint32_t end = std::min({max(wanted, 1u), kMostSamples, samples_ + budget}); samples_ < end;
       ++samples_) {
    kernel.sample = samples_;
    launch(device_, pixels_.size(), kernel);
  }
}

Buffer<ProbePixel> probe_pixels(const Device& device, const Shot& shot) {
  Buffer<ProbePixel> pixels(device, shot.size.pixel_count());
  launch(device, pixels.size(), kernels::ProbePixels{shot, pixels.span()});
  return pixels;
}

Buffer<uint8_t> mask_pixels(const Device& device, const Shot& shot, std::span<const uint8_t> values) {
  const Buffer<ProbePixel> probed = probe_pixels(device, shot);
  const Buffer<uint8_t> device_values(device, values);
  Buffer<uint8_t> pixels(device, probed.size());
  launch(device, pixels.size(), kernels::MaskPixels{probed.span(), device_values.span(), pixels.span()});
  return pixels;
}

}  // namespace glimmer
