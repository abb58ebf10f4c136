#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "glimmer/math/image.h"
#include "viewer/window/input.h"
#include "viewer/window/window_error.h"

namespace glimmer::viewer {

/// A window with a current OpenGL 3.3 context. There can be only one, and it belongs to the main thread.
class Window {
 public:
  /// It stays hidden until show(). Throws WindowError.
  explicit Window(const std::string& title);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// Shows the window in the middle of the screen, smaller than `wanted` if that would not fit.
  void show(ImageSize wanted);
  void hide();
  bool is_full_screen() const;
  void set_full_screen(bool full);
  /// Its number on an X11 display, and otherwise zero.
  uint64_t x11_id() const;

  /// In pixels; 0x0 while minimised.
  ImageSize size() const;
  /// How much larger than usual text should be drawn: $GLIMMER_UI_SCALE, or else the desktop's setting.
  float ui_scale() const;

  /// Sleeps until there is input, wake() is called or the time is up.
  void wait(double seconds);
  /// Ends wait(). Any thread may call it while the window exists.
  static void wake();

  /// Input is queued, so that a click or a key press between two frames is never lost.
  std::optional<InputEvent> next_event();

  /// GLFW names keys by their place on a US keyboard. This returns the key for the letter that `key` bears on
  /// the user's keyboard, or `key` itself if it bears none.
  static int key_as_labelled(int key);
  std::vector<std::string> take_dropped_files();
  /// Whether the user has tried to close the window since the last call. If so, it is restored from being
  /// minimised, so that a question can be seen.
  bool take_close_request();

  void set_title(const std::string& title);
  void show_resize_cursor(bool shown);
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
  std::vector<std::string> dropped_files_;
  std::string title_;
  glm::ivec4 windowed_{0};               ///< Its place and size before it filled the screen.
  GLFWcursor* resize_cursor_ = nullptr;  ///< The library owns it.
  bool resize_cursor_shown_ = false;
  Vec2 pointer_{-1.0f};
  float pixels_per_unit_ = 1.0f;
};

}  // namespace glimmer::viewer
