#include "viewer/motion/camera_edits.h"

#include <algorithm>

#include "glimmer/scene/camera_flight.h"
#include "viewer/controls/limits.h"
#include "viewer/objects/names.h"

namespace glimmer::viewer {
namespace {

constexpr float kSecondsToNextKey = 2.0f;

/// Adds a number to a name that another entry has, so that the command line can tell them apart.
template <class Named>
void rename_entry(SharedVector<Named>& list, uint32_t entry, const std::string& name) {
  const auto is_taken = [&](const std::string& candidate) {
    for (uint32_t index = 0; index < list.size(); ++index) {
      if (index != entry && list[index].name == candidate) return true;
    }
    return false;
  };
  list.edit(entry).name = first_free_name(name, is_taken);
}

template <class Named>
void remove_entry(SharedVector<Named>& list, uint32_t entry) {
  SharedVector<Named> kept;
  for (uint32_t index = 0; index < list.size(); ++index) {
    if (index != entry) kept.push_back(list[index]);
  }
  list = kept;
}

/// Returns the time for a new key when the key `taken` is already at the playhead.
float time_after_key(const CameraPath& path, uint32_t taken, float fps) {
  const float time = path.keys[taken].time;
  if (taken + 1 == path.keys.size())
    return nearest_frame_time(time + max(kSecondsToNextKey, 1.0f / fps), fps);
  const float next = path.keys[taken + 1].time;
  const float middle = 0.5f * (time + next);
  return next - time > 1.5f / fps ? nearest_frame_time(middle, fps) : middle;
}

/// Converts a time of arrival to the time to store in a key. The two differ only at constant speed.
float key_time_for(const CameraPath& path, float passed) {
  const std::vector<float> times = arrival_times(path);
  const auto next = static_cast<size_t>(std::ranges::upper_bound(times, passed) - times.begin());
  if (path.pacing != Pacing::ConstantSpeed || next == 0 || next == times.size()) return passed;
  const float share = (passed - times[next - 1]) / (times[next] - times[next - 1]);
  return glm::mix(path.keys[next - 1].time, path.keys[next].time, share);
}

}  // namespace

uint32_t add_bookmark(Scene& scene) {
  const uint32_t bookmark = scene.cameras.push_back({.camera = scene.camera});
  rename_bookmark(scene, bookmark, "");
  return bookmark;
}

void rename_bookmark(Scene& scene, uint32_t bookmark, const std::string& name) {
  rename_entry(scene.cameras, bookmark, name.empty() ? "View" : name);
}

void remove_bookmark(Scene& scene, uint32_t bookmark) { remove_entry(scene.cameras, bookmark); }

const CameraPath* chosen_path(const Scene& scene) {
  return scene.playback.path < scene.camera_paths.size() ? &scene.camera_paths[scene.playback.path] : nullptr;
}

void choose_path(Scene& scene, uint32_t path) {
  scene.playback.path = path;
  if (path != kNone) scene.playback.turntable.kind = TurntableKind::None;
}

void add_path(Scene& scene, std::vector<CameraKey> keys) {
  choose_path(scene, scene.camera_paths.push_back({.keys = std::move(keys)}));
  rename_chosen_path(scene, "");
}

void rename_chosen_path(Scene& scene, const std::string& name) {
  rename_entry(scene.camera_paths, scene.playback.path, name.empty() ? "Path" : name);
}

void remove_chosen_path(Scene& scene) {
  remove_entry(scene.camera_paths, scene.playback.path);
  choose_path(scene, kNone);
}

float nearest_frame_time(float time, float fps) { return std::round(time * fps) / fps; }

std::vector<float> arrival_times(const CameraPath& path) {
  return path.keys.empty() ? std::vector<float>() : CameraFlight(path).arrivals();
}

uint32_t key_at(const CameraPath& path, float time, float fps) {
  const std::vector<float> times = arrival_times(path);
  const auto gap = [&](float passed) { return std::abs(passed - time); };
  const auto nearest = std::ranges::min_element(times, {}, gap);
  const bool found = nearest != times.end() && gap(*nearest) <= 0.5f / fps;
  return found ? static_cast<uint32_t>(nearest - times.begin()) : kNone;
}

uint32_t add_key(CameraPath& path, const Camera& camera, float time, float fps) {
  const uint32_t taken = key_at(path, time, fps);
  CameraKey key{taken == kNone ? key_time_for(path, time) : time_after_key(path, taken, fps), camera};
  key.camera.motion = {};
  const auto added =
      path.keys.insert(std::ranges::upper_bound(path.keys, key.time, {}, &CameraKey::time), key);
  return static_cast<uint32_t>(added - path.keys.begin());
}

void move_key(CameraPath& path, uint32_t key, float time, float fps) {
  const float frame = 1.0f / fps;
  if (path.pacing == Pacing::ConstantSpeed) {
    const float passed = arrival_times(path)[key];
    if (passed > 0.0f) stretch_path(path, max(time, frame) / passed);
    return;
  }
  const float earliest = key > 0 ? path.keys[key - 1].time + frame : 0.0f;
  const float latest = key + 1 < path.keys.size() ? path.keys[key + 1].time - frame : kMaxSeconds;
  if (earliest <= latest) path.keys[key].time = clamp(time, earliest, latest);
}

void stretch_path(CameraPath& path, float factor) {
  if (path.keys.empty() || path.keys.back().time * factor > kMaxSeconds) return;
  for (CameraKey& key : path.keys) key.time *= factor;
}

}  // namespace glimmer::viewer
