#include "viewer/motion/player.h"

#include <utility>

#include "glimmer/scene/timeline.h"
#include "viewer/motion/camera_edits.h"
#include "viewer/motion/simplify_path.h"

namespace glimmer::viewer {
namespace {

/// The small margin keeps a frame's start time in that frame despite rounding.
double frame_at(double time, float fps) { return std::floor(time * fps + 1e-2); }

float start_of_frame(double time, float fps) { return static_cast<float>(frame_at(time, fps)) / fps; }

}  // namespace

bool differ_apart_from_view(Scene a, const Scene& b) {
  a.camera = b.camera;
  a.playback.time = b.playback.time;
  return a != b;
}

void Player::reset() {
  playing_ = timeline_shown = has_motion_ = false;
  follows_ = scene_.playback.time.has_value();
  recorded_.clear();
  camera_ = orbit_start_ = scene_.camera;
  camera_time_ = 0.0f;
  timeline_scene_ = {};
  clips_.clear();
  duration_ = 0.0f;
  frame_count_ = 1;
}

void Player::advance(float seconds) {
  const bool has_started_moving =
      recorded_.size() > 1 || (recording() && recorded_[0].camera != scene_.camera);
  if (!playing_ && !has_started_moving) return;
  const float before = time();
  clock_ += seconds;
  if (playing_ && clock_ >= duration_) {
    playing_ = loops;
    clock_ = loops ? std::fmod(clock_, duration_) : last_frame_time();
  }
  scene_.playback.time = start_of_frame(clock_, scene_.playback.fps);
  if (recording() && time() > before) recorded_.push_back({static_cast<float>(clock_), scene_.camera});
}

bool Player::update() {
  refresh_timeline();
  if (duration_ <= 0.0f) playing_ = false;
  const Camera before = scene_.camera;
  if (before != camera_ || recording()) follows_ = false;

  motion_.reset();
  if (has_path() ? follows_ : orbits()) {
    scene_.camera = has_path() ? scene_at(scene_, time()).camera : orbit_camera();
    motion_ = std::exchange(scene_.camera.motion, before.motion);
  }
  camera_ = scene_.camera;
  camera_time_ = time();
  turntable_ = orbits() ? scene_.playback.turntable : Turntable();
  return scene_.camera != before;
}

double Player::seconds_until_next_frame() const {
  if (!playing_ && !recording()) return kInfinity;
  const float fps = scene_.playback.fps;
  return (frame_at(clock_, fps) + 1.0) / fps - clock_;
}

void Player::play() {
  refresh_timeline();
  seek(time() < last_frame_time() ? time() : 0.0f);
  playing_ = duration_ > 0.0f && !recording();
}

void Player::seek(float time) {
  if (recording()) return;
  clock_ = time;
  scene_.playback.time = time;
  follows_ = true;
}

void Player::rewind() {
  seek(0.0f);
  camera_time_ = 0.0f;
  orbit_start_ = scene_.camera;
}

void Player::start_recording() {
  pause();
  rewind();
  recorded_ = {{0.0f, scene_.camera}};
  timeline_shown = true;
}

bool Player::finish_recording() {
  std::vector<CameraKey> keys = simplify_path(std::exchange(recorded_, {}));
  for (CameraKey& key : keys) {
    key.time = start_of_frame(key.time, scene_.playback.fps);
    key.camera.motion = {};
  }
  if (keys.size() < 2) return false;
  seek(keys.back().time);
  add_path(scene_, std::move(keys));
  return true;
}

Scene Player::scene_to_show() const {
  Scene scene = scene_;
  if (motion_) scene.camera.motion = *motion_;
  return scene;
}

Scene Player::scene_to_save() const {
  Scene scene = scene_;
  if (orbits()) scene.camera = orbit_start_;
  return scene;
}

void Player::refresh_timeline() {
  if (!differ_apart_from_view(timeline_scene_, scene_)) return;
  timeline_scene_ = scene_;
  clips_ = clips_of(scene_);
  duration_ = duration_of(scene_);
  frame_count_ = frame_count(scene_);
  const bool has_motion = duration_ > 0.0f || !clips_.empty() || !scene_.camera_paths.empty();
  if (has_motion && !has_motion_) timeline_shown = true;
  has_motion_ = has_motion;
}

bool Player::has_path() const { return followed_path(scene_) != nullptr; }

bool Player::orbits() const {
  const Playback& playback = scene_.playback;
  return playback.time && playback.turntable.kind == TurntableKind::Orbit && !has_path() && !recording();
}

/// Moving the camera does not end an orbit, which goes on from the new view.
Camera Player::orbit_camera() {
  Scene scene = scene_;
  if (scene.camera != camera_ || scene.playback.turntable != turntable_) {
    orbit_start_ = scene_at(scene, -camera_time_).camera;
    orbit_start_.motion = scene.camera.motion;
  }
  scene.camera = orbit_start_;
  const Camera turned = scene_at(scene, time()).camera;
  if (time() != camera_time_) return turned;
  // The camera is reused, since turning it there and back would add rounding errors.
  Camera unmoved = scene_.camera;
  unmoved.motion = turned.motion;
  return unmoved;
}

}  // namespace glimmer::viewer
