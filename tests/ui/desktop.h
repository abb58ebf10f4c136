#pragma once

#include <memory>

#include "program_support/program.h"

namespace glimmer::test {

/// In pixels from a window's top left.
using Point = glm::ivec2;

struct Rect {
  Point corner{0};
  ImageSize size;
};

/// An X display: the one that $GLIMMER_TEST_DISPLAY names, or else an Xvfb of its own.
class Desktop {
 public:
  using WindowId = unsigned long;

  Desktop();
  ~Desktop();

  /// For DISPLAY.
  const std::string& name() const { return name_; }

  /// That process's window, once it is on screen.
  std::optional<WindowId> window_of(pid_t process) const;

  /// What the screen shows of a part of a window. It is empty if the window has gone, or is too small.
  ByteImage capture(WindowId window, const Rect& part) const;

  std::string title(WindowId window) const;

  /// Drops files on a window as a file manager does, by the XDND protocol. Throws if it never takes them.
  void drop(WindowId window, const std::vector<std::filesystem::path>& files) const;

  /// What a window manager's close button sends.
  void ask_to_close(WindowId window) const;

  /// Waits until the window has drawn a frame after all that has been sent to it so far. Returns false if it
  /// never does.
  bool catches_up(WindowId window) const;

  /// Presses chords such as "ctrl+z" as fast as GLFW can tell them apart.
  void press(const Arguments& chords) const;

  /// Runs xdotool, which sends real mouse and key events. Throws if it fails.
  void xdotool(const Arguments& commands) const;

 private:
  struct Connection;  // Keeps Xlib's macros, such as None and Status, out of the tests.

  std::optional<Process> server_;
  std::string name_;
  std::unique_ptr<Connection> connection_;
  mutable std::chrono::steady_clock::time_point last_keys_;  ///< When xdotool last sent any.
};

}  // namespace glimmer::test
