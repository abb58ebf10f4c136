#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "glimmer/math/image.h"
#include "viewer/window/input.h"

namespace glimmer::viewer {

/// A window with a current OpenGL 3.3 context. There can be only one, and it belongs to the main thread.
class Window {
 public:
  /// It stays hidden until show(). Throws, saying why, if there is no display or no OpenGL.
  explicit Window(const std::string& title);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// Shows the window in the middle of the screen, smaller than `wanted` if that would not fit.
  void show(ImageSize wanted);
  void hide();

  /// In pixels; 0x0 while minimised.
  ImageSize size() const;
  /// How much larger than usual text should be drawn: $GLIMMER_UI_SCALE, or else the desktop's setting.
  float ui_scale() const;

  /// Sleeps until there is input, wake() is called or the time is up.
  void wait(double seconds);
  /// For any thread, while the window exists.
  static void wake();

  /// Input is queued, so that a click or a key press between two frames is never lost.
  std::optional<InputEvent> next_event();

  void request_close();
  bool close_requested() const;
  void swap_buffers();

 private:
  struct Library {
    Library();
    ~Library();
  };

  void listen();
  void push(InputEvent event);
  void measure_units();

  Library library_;
  std::unique_ptr<GLFWwindow, decltype(&glfwDestroyWindow)> handle_{nullptr, glfwDestroyWindow};
  std::deque<InputEvent> events_;
  Vec2 pointer_{-1.0f};
  float pixels_per_unit_ = 1.0f;
};

}  // namespace glimmer::viewer
