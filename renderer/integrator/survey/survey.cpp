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

}  // namespace glimmer
