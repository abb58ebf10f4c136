#pragma once

#include "scenes.h"

namespace glimmer::training {

/// A random view of a scene, and how that and the scene change from frame to frame.
class Shot {
 public:
  Shot(const RandomScene& made, uint32_t side, Dice& dice);

  /// The camera is at its first place in frame 0, and the frames before that are negative.
  Scene at(int frame) const;

 private:
  Scene scene_;
  Vec3 travel_{0.0f};
  float turn_ = 0.0f;  ///< In degrees, about y.
  float orbit_ = 0.0f;
  uint32_t object_;
  Vec3 object_travel_{0.0f};
  float object_turn_ = 0.0f;
  Vec3 color_drift_{0.0f};  ///< Of the object's material.
  float sky_turn_ = 0.0f;
};

}  // namespace glimmer::training
