#pragma once

#include <GLFW/glfw3.h>

#include "glimmer/math/vector.h"

namespace glimmer::viewer {

/// One thing that the user did, with the state of the pointer and the modifiers at that moment.
struct InputEvent {
  enum class Kind : uint8_t { Move, Leave, Wheel, ButtonDown, ButtonUp, KeyDown, KeyUp, Text };

  Kind kind = Kind::Move;
  int code = 0;        ///< A GLFW_MOUSE_BUTTON, a GLFW_KEY or, for text, a code point.
  float notches = 0;   ///< How far the wheel turned. Away from the user is positive.
  Vec2 pointer{0.0f};  ///< In framebuffer pixels from the top left, as is every position in the viewer.
  bool shift = false;
  bool control = false;
};

}  // namespace glimmer::viewer
