#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// Whether they differ in anything but the camera in use and the time, which flying and playing change.
inline bool differ_apart_from_view(Scene a, const Scene& b) {
  a.camera = b.camera;
  a.playback.time = b.playback.time;
  return a != b;
}

}  // namespace glimmer::viewer
