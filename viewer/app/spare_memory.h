#pragma once

#include <optional>

#include "glimmer/engine/stopwatch.h"
#include "viewer/editor/viewport.h"

namespace glimmer::viewer {

/// Returns unused memory to the system once the window is idle. The device's pool and the heap keep what is
/// freed, which makes edits quick, but a window that stays open all day should not hold on to all that a
/// large scene once needed.
class SpareMemory {
 public:
  /// Makes all threads share one heap, since the C library can trim only its first in full. It must be called
  /// before any thread starts.
  static void prepare_heap();

  explicit SpareMemory(const Viewport& viewport) : viewport_(viewport) {}

  /// When the window should wake for this, unless something else wakes it first.
  double seconds_until_due() const;

  /// Call it each time that the window wakes. Waking earlier than was due counts as activity, and restarts
  /// the wait.
  void update();

 private:
  const Viewport& viewport_;
  std::optional<Stopwatch> since_activity_ = Stopwatch();
};

}  // namespace glimmer::viewer
