// Between the public types and the layers' own. Here, a name such as Scene is the public one.
#pragma once

#include <new>
#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "glimmer/device.h"
#include "glimmer/device/open_device.h"
#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/scene.h"
#include "glimmer/scene/origin.h"
#include "glimmer/scene/timeline.h"

namespace glimmer::api {

struct Device::State {
  OpenedDevice opened;

  /// A queue is for one thread, so each user of the device gets its own.
  glimmer::Device new_queue() const { return opened.device.new_queue(Urgency::Normal); }
};

struct Scene::State {
  glimmer::Scene scene;
  std::vector<std::string> warnings;
  Provenance provenance;
  std::optional<glimmer::Bounds> framed;  ///< What the camera frames, until the scene has one of its own.

  /// The scene, with its camera where a path or an orbit has taken it.
  glimmer::Scene moment() const {
    return scene.playback.time ? scene_at(scene, *scene.playback.time) : scene;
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

inline void require(bool holds, const char* fault) {
  if (!holds) throw Error(fault);
}

/// Does `work`, and turns whatever the layers throw into the one public exception.
template <class Work>
auto guarded(const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    throw Error("there is not enough memory");
  } catch (const std::exception& error) {
    throw Error(error.what());
  }
}

/// Throws unless the value is within the range; NaN never is.
template <class Number>
void require_within(std::string_view name, Number value, Number lowest, Number highest) {
  if (!(value >= lowest && value <= highest))
    throw Error(fmt::format("{} must be from {} to {}, not {}", name, lowest, highest, value));
}

/// `index`, if it is one of the `count` things of this kind.
inline uint32_t checked_index(size_t index, size_t count, std::string_view kind) {
  if (index >= count) throw Error(fmt::format("there is no {} {}; the scene has {}", kind, index, count));
  return static_cast<uint32_t>(index);
}

/// The index of the first of the `things` that has this name.
template <class Things>
size_t index_named(const Things& things, std::string_view name, std::string_view kind) {
  for (uint32_t index = 0; index < things.size(); ++index) {
    if (things[index].name == name) return index;
  }
  throw Error(fmt::format("there is no {} named '{}'", kind, name));
}

template <class Things>
std::vector<std::string> names_of(const Things& things) {
  std::vector<std::string> names;
  names.reserve(things.size());
  for (const auto& thing : things) names.emplace_back(thing.name);
  return names;
}

}  // namespace glimmer::api
