// What a caller asks of a Renderer beyond one picture.
#pragma once

#include <functional>
#include <span>

#include "glimmer/film/pass_arrays.h"
#include "glimmer/scene/scene.h"

namespace glimmer {

/// Pictures of one scene from many cameras.
struct ViewJob {
  std::span<const Camera> cameras;
  PassArrays arrays;
  /// Flow leads to where these cameras, one for each of the above, see the same points of that scene. Without
  /// a scene, nothing else has moved.
  std::span<const Camera> flow_cameras;
  const Scene* flow_scene = nullptr;
  std::function<void()> poll = [] {};  ///< It is called every few tens of milliseconds, and may throw.
};

/// Cryptomatte's id for each node and each material.
struct MatteIds {
  std::vector<uint32_t> nodes;
  std::vector<uint32_t> materials;
};

}  // namespace glimmer
