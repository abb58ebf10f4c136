#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "glimmer/math/vector.h"
#include "glimmer/platform/desktop_dialog.h"

namespace glimmer {
struct Pick;
}

namespace glimmer::viewer {

class Viewport;

enum class Tone : uint8_t { News, Warning, Error };

/// What the viewer does for panels and tools. Every callback runs later, on the window's thread, and is
/// dropped if another scene has been opened meanwhile. What one throws is announced.
class Services {
 public:
  using Finish = std::function<void()>;

  /// Shows it over the picture for a while, and prints it.
  virtual void announce(Tone tone, const std::string& message) = 0;

  /// Runs `work` on another thread, showing `note`, and then what it returned on this one.
  virtual void run_job(std::string note, std::function<Finish()> work) = 0;

  /// `chosen` is not called if the user cancels.
  virtual void ask_for_file(FileRequest request, std::function<void(const std::string& path)> chosen) = 0;

  /// Finds what is at a pixel of the picture. A newer request replaces one that is still unanswered.
  virtual void pick(Vec2 pixel, std::function<void(const std::optional<Pick>&)> answered) = 0;

  virtual Viewport& viewport() = 0;

 protected:
  ~Services() = default;
};

}  // namespace glimmer::viewer
