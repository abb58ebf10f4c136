#include "glimmer/engine/live/live_picture.h"

namespace glimmer {
namespace {

/// Lets auto-exposure follow the meter as an eye would, without flicker.
float adapt(float exposure, float reading, double seconds) {
  constexpr double kAdaptationSeconds = 0.3;
  return glm::mix(reading, exposure, static_cast<float>(std::exp(-seconds / kAdaptationSeconds)));
}

}  // namespace

bool LivePicture::post_process(Renderer& renderer, bool has_last_samples) {
  const bool is_best = renderer.post_process(spare_);
  const double seconds = since_last_image_.lap();
  const bool is_final = is_best && has_last_samples;
  if (!is_final && shown_.metered_exposure != 0.0f)
    spare_.metered_exposure = adapt(shown_.metered_exposure, spare_.metered_exposure, seconds);
  const std::scoped_lock lock(mutex_);
  std::swap(shown_, spare_);
  return is_best;
}

void LivePicture::present(const DisplaySettings& display, ImageSize size, Rgba8* pixels) {
  const std::scoped_lock lock(mutex_);
  shown_.present(display_device_, display, size, pixels);
  display_device_.synchronize();
}

}  // namespace glimmer
