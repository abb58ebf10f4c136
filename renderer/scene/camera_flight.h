#pragma once

#include "glimmer/math/transform.h"
#include "glimmer/scene/playback.h"
#include "glimmer/scene/spline.h"

namespace glimmer {

/// The smooth flight of a camera along a path. It holds the first and last keys beyond its ends.
class CameraFlight {
 public:
  /// The path must have a key.
  explicit CameraFlight(const CameraPath& path);

  /// The camera has no motion of its own.
  Camera at(float time) const;

  /// When the camera passes each key, which at constant speed is not the key's own time.
  const std::vector<float>& arrivals() const { return arrivals_; }

 private:
  void add_orientations();
  void pace_by_distance();
  /// How far the eye has gone once `share` of the time from this key to the next has passed.
  float distance_after(size_t key, float share) const;
  float share_at_constant_speed(size_t key, float share_of_distance) const;
  Camera between(size_t key, float share) const;

  std::vector<CameraKey> keys_;
  std::vector<float> arrivals_;
  Pacing pacing_;
  bool eased_ = pacing_ == Pacing::Eased;
  Mat3 level_;  ///< The axes of a level camera whose heading is zero. The second is the vertical.
  Spline<Vec3> eye_{eased_};
  // The rotation is split into a turn about the vertical and what remains. Blending it whole would roll the
  // horizon between level keys, and Euler angles would fail when looking straight down.
  Spline<float> heading_{eased_};
  Spline<Vec3> tilt_{eased_};  ///< The axis, times the angle.
  Spline<float> reach_{eased_};
  Spline<float> fov_{eased_};
  Spline<float> aperture_{eased_};
  Spline<float> focus_{eased_};
  Spline<Vec2> shift_{eased_};
};

}  // namespace glimmer
