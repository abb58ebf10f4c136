#include "viewer/tools/floor_follower.h"

#include "viewer/controls/views.h"
#include "viewer/editor/viewport.h"

namespace glimmer::viewer {

void FloorFollower::advance() {
  if (!editor_.camera_mode.walking) {
    standing_height_ = 0.0f;
    answer_ = {};
    return;
  }
  if (answer_.valid() && answer_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    take_answer();
  if (!is_due()) return;
  // Until the walker has stood up, the floor may be anywhere below the eye, so the search starts at the eye.
  standing_up_ = standing_height_ != editor_.camera_mode.eye_height;
  standing_height_ = editor_.camera_mode.eye_height;
  stepped_ = false;
  const Ray probe = floor_probe(editor_.scene().camera, standing_up_ ? 0.0f : standing_height_);
  answer_ = editor_.viewport.pick_along(probe);
}

bool FloorFollower::is_due() const {
  const CameraMode& mode = editor_.camera_mode;
  return mode.walking && !answer_.valid() && (stepped_ || standing_height_ != mode.eye_height);
}

void FloorFollower::take_answer() {
  Camera& camera = editor_.scene().camera;
  const Bounds& subject = editor_.document.subject;
  const std::optional<Pick> floor = answer_.get();
  if (standing_height_ == 0.0f) return;
  if (floor) {
    camera = stand_on(camera, floor->position, standing_height_);
  } else if (standing_up_ && !subject.empty()) {
    camera = stand_on(camera, sum(camera.up) > 0.0f ? subject.lower : subject.upper, standing_height_);
  }
}

}  // namespace glimmer::viewer
