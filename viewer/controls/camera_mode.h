#pragma once

#include <cstdint>

namespace glimmer::viewer {

/// What a click on a surface does.
enum class ClickUse : uint8_t { Select, Orbit, Jump, Focus };

/// How the camera is being handled. None of it is saved with the scene.
struct CameraMode {
  ClickUse next_click = ClickUse::Select;
  bool walking = false;
  float eye_height = 1.65f;
  float perspective_fov = 40.0f;  ///< To return to, as zooming an orthographic camera changes its own.
};

}  // namespace glimmer::viewer
