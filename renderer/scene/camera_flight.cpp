#include "glimmer/scene/camera_flight.h"

#include <algorithm>

#include "glimmer/math/frame.h"
#include "glimmer/math/quaternion.h"

namespace glimmer {
namespace {

/// Right, up and backward, which make a rotation even if the camera is mirrored.
Mat3 orientation_of(const Camera& camera) {
  const CameraAxes axes = camera_axes(camera);
  return {cross(axes.forward, axes.up), axes.up, -axes.forward};
}

Mat3 level_axes(const Camera& camera) {
  const Vec3 vertical = normalize_or(camera.up, camera_axes(camera).up);
  const Vec3 right = frame_about(vertical).x;
  return {right, vertical, cross(right, vertical)};
}

Mat3 turn_to_heading(float heading) { return to_matrix(from_rotation_vector({0.0f, heading, 0.0f})); }

/// Of the two ways round to the same rotation, the one that is nearer to `last`.
Vec3 nearer_way_round(Vec3 turn, Vec3 last) {
  const Vec3 other = turn - 2.0f * kPi * normalize_or(turn, Vec3(0.0f));
  return distance(other, last) < distance(turn, last) ? other : turn;
}

}  // namespace

CameraFlight::CameraFlight(const CameraPath& path)
    : keys_(path.keys), pacing_(path.pacing), level_(level_axes(path.keys.front().camera)) {
  for (auto& [time, camera] : keys_) {
    camera.motion = {};
    arrivals_.push_back(time);
    eye_.add(time, camera.eye);
    reach_.add(time, distance(camera.eye, camera.target));
    fov_.add(time, camera.fov);
    aperture_.add(time, camera.aperture);
    focus_.add(time, camera.focus_distance);
    shift_.add(time, camera.shift);
  }
  add_orientations();
  if (pacing_ == Pacing::ConstantSpeed) pace_by_distance();
}

Camera CameraFlight::at(float time) const {
  const auto next = static_cast<size_t>(std::ranges::upper_bound(arrivals_, time) - arrivals_.begin());
  if (next == 0) return keys_.front().camera;
  const size_t key = next - 1;
  if (next == keys_.size() || time == arrivals_[key] || keys_[key].camera == keys_[next].camera)
    return keys_[key].camera;
  const float share = (time - arrivals_[key]) / (arrivals_[next] - arrivals_[key]);
  return between(key, pacing_ == Pacing::ConstantSpeed ? share_at_constant_speed(key, share) : share);
}

void CameraFlight::add_orientations() {
  float heading = 0.0f;
  Vec3 tilt(0.0f);
  for (const auto& [time, camera] : keys_) {
    const Mat3 orientation = transpose(level_) * orientation_of(camera);
    const Quaternion whole = to_quaternion(orientation);
    const bool upside_down = square(whole.y) + square(whole.w) < 1e-6f;  // Then any heading will do.
    if (!upside_down) heading += std::remainder(2.0f * std::atan2(whole.y, whole.w) - heading, 2.0f * kPi);
    tilt = nearer_way_round(rotation_vector(to_quaternion(turn_to_heading(-heading) * orientation)), tilt);
    heading_.add(time, heading);
    tilt_.add(time, tilt);
  }
}

/// A stretch in which the eye stays put, to wait or to look around, keeps its time. The rest share theirs.
void CameraFlight::pace_by_distance() {
  const auto span = [&](size_t key) { return keys_[key + 1].time - keys_[key].time; };
  std::vector<float> lengths;
  double whole_length = 0.0;
  double moving_time = 0.0;
  for (size_t key = 0; key + 1 < keys_.size(); ++key) {
    lengths.push_back(span(key) > 0.0f ? distance_after(key, 1.0f) : 0.0f);
    whole_length += lengths[key];
    if (lengths[key] > 0.0f) moving_time += span(key);
  }
  double time = arrivals_.front();
  for (size_t key = 0; key + 2 < keys_.size(); ++key) {
    time += lengths[key] > 0.0f ? moving_time * lengths[key] / whole_length : span(key);
    arrivals_[key + 1] = min(static_cast<float>(time), arrivals_.back());
  }
}

float CameraFlight::distance_after(size_t key, float share) const {
  constexpr int kPieces = 8;
  constexpr float kGaussPoint = 0.28867513f;  // 1 / sqrt(12) from a piece's middle: exact for a cubic.
  const float width = share / kPieces;
  float speeds = 0.0f;
  for (int piece = 0; piece < kPieces; ++piece) {
    for (const float offset : {0.5f - kGaussPoint, 0.5f + kGaussPoint})
      speeds += length(eye_.derivative(key, (piece + offset) * width));
  }
  return 0.5f * width * speeds;
}

float CameraFlight::share_at_constant_speed(size_t key, float share_of_distance) const {
  const float whole = distance_after(key, 1.0f);
  if (whole == 0.0f) return share_of_distance;
  float share = 0.5f;
  for (int digit = 2; digit <= std::numeric_limits<float>::digits; ++digit)
    share += std::ldexp(distance_after(key, share) < share_of_distance * whole ? 1.0f : -1.0f, -digit);
  return share;
}

Camera CameraFlight::between(size_t key, float share) const {
  const Mat3 axes = level_ * turn_to_heading(heading_.value(key, share)) *
                    to_matrix(from_rotation_vector(tilt_.value(key, share)));
  // Someone who flies on from here turns about `up`, so it stays the vertical while that gives these axes.
  const Vec3 vertical = level_[1];
  const bool level = std::abs(dot(axes[0], vertical)) < 1e-5f && dot(axes[1], vertical) > 5e-3f;
  Camera camera = keys_[key].camera;
  camera.eye = eye_.value(key, share);
  camera.target = camera.eye - reach_.value(key, share) * axes[2];
  camera.up = level ? vertical : axes[1];
  camera.fov = fov_.value(key, share);
  camera.aperture = max(aperture_.value(key, share), 0.0f);  // Rounding could take it below.
  camera.focus_distance = focus_.value(key, share);
  camera.shift = shift_.value(key, share);
  return camera;
}

}  // namespace glimmer
