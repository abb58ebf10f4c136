#include "glimmer/engine/batch/steady_exposure.h"

#include "glimmer/scene/timeline.h"

namespace glimmer {
namespace {

constexpr float kSecondsBetweenReadings = 0.5f;
constexpr int kReadingsOnEachSide = 3;
constexpr int kReadingsInTurn = 8;

OutputSettings metering_output(ImageSize size) {
  constexpr uint32_t kLongestSide = 160;
  constexpr uint32_t kSamples = 32;
  const uint32_t longest = max(max(size.width, size.height), kLongestSide);
  return {{max(size.width * kLongestSide / longest, 1u), max(size.height * kLongestSide / longest, 1u)},
          kSamples};
}

}  // namespace

SteadyExposure::SteadyExposure(const Scene& scene, Renderer& renderer)
    : scene_(scene), renderer_(renderer), duration_(duration_of(scene)) {}

float SteadyExposure::at(float time, const std::stop_token& stop) {
  float stops = 0.0f;
  // An object should not pulse as it turns.
  if (scene_.playback.turntable.kind != TurntableKind::None) {
    for (int step = 0; step < kReadingsInTurn; ++step)
      stops += reading(duration_ * step / kReadingsInTurn, stop);
    return stops / kReadingsInTurn;
  }
  // A raised cosine, whose weights sum to 1 wherever it is centred.
  const float position =
      min(time, duration_ + kReadingsOnEachSide * kSecondsBetweenReadings) / kSecondsBetweenReadings;
  for (int offset = 1 - kReadingsOnEachSide; offset <= kReadingsOnEachSide; ++offset) {
    const float step = std::floor(position) + offset;
    const float weight =
        (1.0f + std::cos(kPi * (step - position) / kReadingsOnEachSide)) / (2 * kReadingsOnEachSide);
    stops += weight * reading(clamp(step * kSecondsBetweenReadings, 0.0f, duration_), stop);
  }
  return stops;
}

float SteadyExposure::reading(float time, const std::stop_token& stop) {
  if (const auto known = readings_.find(time); known != readings_.end()) return known->second;
  Scene small = scene_at(scene_, time);
  small.output = metering_output(scene_.output.size);
  small.output.crop = scene_.output.crop;
  renderer_.set_scene(small);
  while (!renderer_.finished()) {
    if (stop.stop_requested()) return 0.0f;
    renderer_.step();
  }
  return readings_[time] = renderer_.metered_exposure();
}

}  // namespace glimmer
