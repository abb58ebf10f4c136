#include "viewer/motion/simplify_path.h"

#include <set>

#include "glimmer/scene/camera_flight.h"
#include "viewer/controls/camera_motion.h"

namespace glimmer::viewer {
namespace {

/// Estimates, as an angle, how far the fitted camera displaces the target or changes its blur.
float camera_error(const Camera& recorded, const Camera& fitted) {
  if (recorded.orthographic != fitted.orthographic) return kInfinity;
  const CameraMotion error = motion_between(recorded, fitted);
  const float lengths =
      length(error.travel) + std::abs(fitted.aperture - recorded.aperture) +
      (recorded.aperture > 0.0f ? std::abs(fitted.focus_distance - recorded.focus_distance) : 0.0f);
  return lengths / target_distance(recorded) + length(error.turn) + std::abs(error.zoom) +
         glm::distance(recorded.shift, fitted.shift);
}

/// Returns the sample with the largest error in each stretch between kept samples, if that exceeds the
/// tolerance.
std::vector<size_t> worst_samples(std::span<const CameraKey> samples, const std::set<size_t>& kept,
                                  const CameraFlight& flight) {
  std::vector<size_t> misses;
  float worst = kSimplifyTolerance;
  for (size_t index = 0; index < samples.size(); ++index) {
    if (kept.contains(index)) {
      worst = kSimplifyTolerance;
      continue;
    }
    const float miss = camera_error(samples[index].camera, flight.at(samples[index].time));
    if (!(miss > worst)) continue;
    if (worst > kSimplifyTolerance) misses.pop_back();
    misses.push_back(index);
    worst = miss;
  }
  return misses;
}

}  // namespace

// This is the Douglas-Peucker algorithm, with errors measured against the spline that the camera will follow.
std::vector<CameraKey> simplify_path(std::span<const CameraKey> samples) {
  while (samples.size() > 1 && samples.back().camera == samples[samples.size() - 2].camera)
    samples = samples.first(samples.size() - 1);
  std::set<size_t> kept;
  CameraPath path;
  for (std::vector<size_t> wanted = {0, samples.size() - 1}; !wanted.empty();
       wanted = worst_samples(samples, kept, CameraFlight(path))) {
    kept.insert(wanted.begin(), wanted.end());
    path.keys.clear();
    for (const size_t index : kept) path.keys.push_back(samples[index]);
  }
  return path.keys;
}

}  // namespace glimmer::viewer
