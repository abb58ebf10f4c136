// Between the public types and the layers' own. Here, a name such as Scene is the public one.
#pragma once

#include <new>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "glimmer/device.h"
#include "glimmer/device/open_device.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/io/observers.h"
#include "glimmer/io/text.h"
#include "glimmer/scene.h"
#include "glimmer/scene/origin.h"
#include "glimmer/scene/poses.h"
#include "glimmer/scene/scores.h"
#include "glimmer/scene/subject.h"
#include "glimmer/scene/timeline.h"

namespace glimmer::api {

/// Throws Interrupted if this thread's StopCheck says so.
void stop_if_asked();

[[noreturn]] void rethrow_as_public();

/// Does `work`, and turns whatever the layers throw into a public exception.
template <class Work>
auto guarded(const Work& work) {
  const ProgressObserver::Listener listener = [](const LoadStep&) { stop_if_asked(); };
  const ProgressObserver observer(&listener);
  try {
    return work();
  } catch (...) {
    rethrow_as_public();
  }
}

struct Device::State {
  OpenedDevice opened;

  /// A queue is for one thread, so each user of the device gets its own.
  glimmer::Device new_queue() const { return opened.device.new_queue(Urgency::Normal); }
};

/// As it goes, the device gives back what it has kept for reuse, since another library may need that. So it
/// is declared before whatever holds the memory.
class MemoryReturn {
 public:
  explicit MemoryReturn(glimmer::Device queue) : queue_(std::move(queue)) {}
  ~MemoryReturn() { queue_.give_back_memory(); }
  MemoryReturn(const MemoryReturn&) = delete;
  MemoryReturn& operator=(const MemoryReturn&) = delete;

 private:
  glimmer::Device queue_;
};

struct Scene::State {
  glimmer::Scene scene;
  std::vector<std::string> warnings;
  Provenance provenance;
  std::optional<glimmer::Bounds> framed;  ///< What the camera frames, until the scene has one of its own.

  bool frames_content = false;  ///< Its camera frames whatever it holds, until it has one of its own.

  bool has_camera() const { return !framed && !frames_content; }

  /// The scene, with the camera that it has or that frames it.
  glimmer::Scene seen() const {
    glimmer::Scene result = scene;
    if (frames_content) result.camera = default_camera(subject_bounds(scene), scene.output.size.aspect());
    return result;
  }

  /// For an edit that moves, renumbers or copies nodes.
  glimmer::Scene& settled() {
    guarded([&] { settle_poses(scene); });
    return scene;
  }

  /// As seen(), with its camera where a path or an orbit has taken it.
  glimmer::Scene moment() const {
    return scene.playback.time ? scene_at(seen(), *scene.playback.time) : seen();
  }

  /// Also takes it off any path or orbit.
  void take_camera(const glimmer::Camera& camera) {
    scene.camera = camera;
    scene.playback.path = kNone;
    if (scene.playback.turntable.kind == TurntableKind::Orbit)
      scene.playback.turntable.kind = TurntableKind::None;
    framed.reset();
    frames_content = false;
  }

  void frame() {
    if (!framed) return;
    const float aspect = scene.output.size.aspect();
    scene.camera = frame_bounds(default_camera(*framed, aspect), *framed, aspect);
  }
};

inline glimmer::Vec3 to_inner(Vec3 v) { return {v.x, v.y, v.z}; }
inline Vec3 to_public(glimmer::Vec3 v) { return {v.x, v.y, v.z}; }

/// For a point of a world that is held relative to `origin`.
inline glimmer::Vec3 to_inner(Vec3 v, DVec3 origin) { return relative_point(to_inner(v), origin); }
inline Vec3 to_public(glimmer::Vec3 v, DVec3 origin) { return to_public(glimmer::Vec3(DVec3(v) + origin)); }

/// Throws unless it is finite and affine.
PreciseTransform to_inner(const Matrix& m);
Matrix to_public(const PreciseTransform& transform);

/// Throws if the scene's settings do not suit it.
glimmer::Camera to_inner(const View& view, const glimmer::Scene& scene);

/// `origin` is the scene's.
PosedCamera to_inner(const CalibratedCamera& camera, DVec3 origin);

inline void require(bool holds, const char* fault) {
  if (!holds) throw ArgumentError(fault);
}

/// Throws unless the value is within the range; NaN never is.
template <class Number>
void require_within(std::string_view name, Number value, Number lowest, Number highest) {
  if (!(value >= lowest && value <= highest))
    throw ArgumentError(fmt::format("{} must be from {} to {}, not {}", name, lowest, highest, value));
}

inline void require_amount(std::string_view name, float value) {
  if (!(value >= 0.0f && is_finite(value)))
    throw ArgumentError(std::string(name) + " must be finite and not negative");
}

/// `index`, if it is one of the `count` things of this kind.
inline uint32_t checked_index(size_t index, size_t count, std::string_view kind) {
  if (index >= count)
    throw ArgumentError(fmt::format("there is no {} {}; the scene has {}", kind, index, count));
  return static_cast<uint32_t>(index);
}

/// The index of the first of the `things` that has this name.
template <class Things>
size_t index_named(const Things& things, std::string_view name, std::string_view kind) {
  for (uint32_t index = 0; index < things.size(); ++index) {
    if (things[index].name == name) return index;
  }
  std::vector<std::string_view> names;
  names.reserve(things.size());
  for (const auto& thing : things) names.emplace_back(thing.name);
  throw ArgumentError(fmt::format("there is no {} named '{}'{}", kind, name, nearest_spelling(name, names)));
}

template <class Things>
std::vector<std::string> names_of(const Things& things) {
  std::vector<std::string> names;
  names.reserve(things.size());
  for (const auto& thing : things) names.emplace_back(thing.name);
  return names;
}

}  // namespace glimmer::api
