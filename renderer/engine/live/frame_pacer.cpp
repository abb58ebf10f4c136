#include "glimmer/engine/live/frame_pacer.h"

#include <algorithm>
#include <array>

namespace glimmer {
namespace {

constexpr double kFrameMilliseconds = 1000.0 / 30.0;
/// A frame may be this much too slow, or must have this much to spare, for the size to change.
constexpr double kLeeway = 1.2;
constexpr double kCpuMillisecondsPerPathGuess = 1e-3;

constexpr auto kCoarsenesses =
    std::to_array<float>({1.0f, 1.25f, 1.5f, 2.0f, 2.5f, 3.0f, 4.0f, 5.0f, 6.0f, 8.0f, 10.0f, 12.0f});

/// The least at which a frame is quick enough, if one of the full size is so many times too slow.
float least_coarseness(double slowness) {
  const auto found = std::ranges::lower_bound(kCoarsenesses, std::sqrt(slowness));
  return found == kCoarsenesses.end() ? static_cast<float>(kCoarsest) : *found;
}

}  // namespace

FramePacer::FramePacer(bool is_cuda) : ms_per_path_(is_cuda ? 0.0 : kCpuMillisecondsPerPathGuess) {}

void FramePacer::note(uint64_t paths, double milliseconds) {
  ms_per_path_ = milliseconds / static_cast<double>(paths);
}

float FramePacer::coarseness_for(ImageSize size) {
  const double slowness = ms_per_path_ * static_cast<double>(size.pixel_count()) / kFrameMilliseconds;
  coarseness_ =
      clamp(coarseness_, least_coarseness(slowness / kLeeway), least_coarseness(slowness * kLeeway));
  return coarseness_;
}

}  // namespace glimmer
