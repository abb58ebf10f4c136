#include "glimmer/scene/timeline.h"

#include "glimmer/scene/animation.h"
#include "glimmer/scene/camera_flight.h"
#include "glimmer/scene/subject.h"

namespace glimmer {
namespace {

/// The camera goes clockwise seen from above, so the scene seems to turn as it does when it spins.
Camera orbited(Camera camera, const Turntable& turntable, float time) {
  const float turns =
      turntable.seconds > 0.0f ? std::fmod(time, turntable.seconds) / turntable.seconds : 0.0f;
  if (turns == 0.0f) return camera;
  const Vec3 vertical = with_component(Vec3(0.0f), largest_axis(magnitudes(camera.up)), 1.0f);
  const Mat3 turn = rotation(facing(vertical, camera.up), -360.0f * turns).linear;
  camera.eye = turntable.pivot + turn * (camera.eye - turntable.pivot);
  camera.target = turntable.pivot + turn * (camera.target - turntable.pivot);
  camera.up = turn * camera.up;
  return camera;
}

}  // namespace

const CameraPath* followed_path(const Scene& scene) {
  const uint32_t path = scene.playback.path;
  const bool usable = path < scene.camera_paths.size() && !scene.camera_paths[path].keys.empty();
  return usable ? &scene.camera_paths[path] : nullptr;
}

float duration_of(const Scene& scene) {
  if (scene.playback.turntable.kind != TurntableKind::None) return scene.playback.turntable.seconds;
  const CameraPath* path = followed_path(scene);
  return max(path ? path->keys.back().time : 0.0f, clip_duration(scene));
}

uint32_t frame_count(const Scene& scene) {
  const double intervals = static_cast<double>(duration_of(scene)) * scene.playback.fps;
  const double slack = 1e-3 + 4.0 * kRoundoff * intervals;  // A duration of whole frames is seldom a float.
  const bool loops = scene.playback.turntable.kind != TurntableKind::None;
  const double count = loops ? std::ceil(intervals - slack) : std::floor(intervals + slack) + 1.0;
  return count > 1.0 ? static_cast<uint32_t>(std::min<double>(count, UINT32_MAX)) : 1;
}

Scene scene_at(Scene scene, float time) {
  Playback& playback = scene.playback;
  playback.time = time;
  const CameraPath* path = followed_path(scene);
  const bool orbits = playback.turntable.kind == TurntableKind::Orbit;
  if (!path && !orbits) return scene;

  const std::optional<CameraFlight> flight = path ? std::optional(CameraFlight(*path)) : std::nullopt;
  const auto camera_at = [&](float moment) {
    const Camera camera = flight ? flight->at(moment) : scene.camera;
    return orbits ? orbited(camera, playback.turntable, moment) : camera;
  };
  Camera camera = camera_at(time);
  camera.motion = motion_between(camera, camera_at(playback.time_at(1.0f)));
  scene.camera = camera;
  return scene;
}

void set_turntable(Scene& scene, TurntableKind kind) {
  // The middle of the subject as it stands, not of wherever an earlier spin has taken it.
  scene.playback.turntable.kind = TurntableKind::None;
  if (kind == TurntableKind::None) return;
  const Bounds subject = subject_bounds(scene);
  scene.playback.turntable.kind = kind;
  scene.playback.turntable.pivot = subject.empty() ? scene.camera.target : subject.center();
  scene.playback.path = kNone;
}

}  // namespace glimmer
