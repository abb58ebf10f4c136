#include "glimmer/engine/wave_planner.h"

#include <algorithm>

namespace glimmer {
namespace {

constexpr double kWaveMilliseconds = 25.0;
constexpr uint32_t kMostPaths = 1u << 30;

}  // namespace

WavePlanner::WavePlanner(const Device& device, uint32_t batch_size)
    : batch_size_(batch_size),
      fewest_paths_(batch_size / (device.is_cuda() ? 8 : 16)),
      paths_(device.is_cuda() ? batch_size : fewest_paths_) {}

void WavePlanner::restart(ImageSize image) {
  paths_ = min(paths_, batch_size_);  // The new view may be far slower than the last.
  image_ = image;
  samples_ = 0;
  next_pixel_ = 0;
}

Wave WavePlanner::next(uint32_t sample_limit, uint32_t most_paths) const {
  const uint32_t paths = min(paths_, most_paths);
  const auto pixels = static_cast<uint32_t>(image_.pixel_count());
  Wave wave{.image = image_, .first_pixel = next_pixel_, .first_sample = samples_};
  // Equal parts, because a small last one would leave the device idle.
  const uint32_t remaining = pixels - next_pixel_;
  const uint32_t parts = (remaining + paths - 1) / paths;
  wave.pixel_count = (remaining + parts - 1) / parts;
  // The first sample goes alone, so that an edit shows as early as it can.
  if (wave.pixel_count == pixels && samples_ > 0)
    wave.sample_count = std::min(paths / pixels, sample_limit - samples_);
  return wave;
}

bool WavePlanner::complete(const Wave& wave, double milliseconds) {
  // A small wave's time is mostly overhead: it can show that more would fit, but not that fewer do.
  const double fitting = wave.path_count() * kWaveMilliseconds / std::max(milliseconds, 1e-3);
  if (fitting > paths_ || milliseconds > kWaveMilliseconds) {
    paths_ =
        static_cast<uint32_t>(std::clamp<double>(fitting, std::max(fewest_paths_, paths_ / 2), kMostPaths));
  }
  next_pixel_ += wave.pixel_count;
  if (next_pixel_ < image_.pixel_count()) return false;
  next_pixel_ = 0;
  samples_ += wave.sample_count;
  return true;
}

}  // namespace glimmer
