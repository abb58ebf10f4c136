#pragma once

#include <stdexcept>
#include <string>

namespace glimmer::viewer {

/// There is no display, or it has no OpenGL 3.3.
class WindowError : public std::runtime_error {
 public:
  WindowError(const std::string& message, bool has_display)
      : std::runtime_error(message), has_display_(has_display) {}

  bool has_display() const { return has_display_; }

 private:
  bool has_display_;
};

}  // namespace glimmer::viewer
