#include "glimmer/engine/render/wave_planner.h"

#include <algorithm>

namespace glimmer {
namespace {

constexpr double kWaveMilliseconds = 25.0;
constexpr uint32_t kMostPaths = 1u << 30;

}  // namespace

WavePlanner::WavePlanner(uint32_t paths_to_fill_device, uint32_t fewest_paths)
    : fewest_paths_(fewest_paths), most_paths_at_first_(paths_to_fill_device), paths_(paths_to_fill_device) {}

void WavePlanner::restart(const Strip& rows, uint32_t samples) {
  paths_ = min(paths_, most_paths_at_first_);  // The new view may be far slower than the last.
  rows_ = rows;
  samples_ = samples;
  lanes_ = static_cast<uint32_t>(rows.size().pixel_count());
  done_lanes_ = 0;
}

Wave WavePlanner::next(uint32_t sample_limit, uint32_t most_paths) const {
  const uint32_t paths = min(paths_, most_paths);
  Wave wave{
      .image = rows_.picture(), .first_lane = rows_.first_pixel() + done_lanes_, .first_sample = samples_};
  // Equal parts, because a small last one would leave the device idle.
  const uint32_t remaining = lanes_ - done_lanes_;
  const uint32_t parts = (remaining + paths - 1) / paths;
  wave.lane_count = (remaining + parts - 1) / parts;
  if (wave.lane_count == lanes_)
    wave.sample_count = min(paths / lanes_, min(sample_limit, end_of_epoch(samples_)) - samples_);
  return wave;
}

bool WavePlanner::complete(const Wave& wave, double milliseconds) {
  // A small wave's time is mostly overhead: it can show that more would fit, but not that fewer do.
  const double fitting = wave.path_count() * kWaveMilliseconds / std::max(milliseconds, 1e-3);
  if (fitting > paths_ || milliseconds > 0.5 * kWaveMilliseconds) {
    paths_ = static_cast<uint32_t>(
        std::clamp<double>(fitting, std::max(fewest_paths_, wave.path_count() / 2), kMostPaths));
  }
  done_lanes_ += wave.lane_count;
  if (done_lanes_ < lanes_) return false;
  done_lanes_ = 0;
  samples_ += wave.sample_count;
  return true;
}

}  // namespace glimmer
