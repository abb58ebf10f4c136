#pragma once

#include <optional>

#include "glimmer/engine/stopwatch.h"
#include "viewer/editor/viewport.h"

namespace glimmer::viewer {

/// The device's pool and the heap keep what is freed, which makes edits quick. But a window stays open all
/// day, so once it has come to rest, what a large scene or render left there goes back to the system.
class SpareMemory {
 public:
  /// Makes all threads share one heap, since the C library can trim only its first in full. It must be called
  /// before any thread starts.
  static void prepare_heap();

  explicit SpareMemory(const Viewport& viewport) : viewport_(viewport) {}

  /// When the window should wake for this, unless something else wakes it first.
  double seconds_until_due() const;

  /// For each time that the window wakes. If that is sooner than was due, it has not been at rest.
  void update();

 private:
  const Viewport& viewport_;
  std::optional<Stopwatch> since_activity_ = Stopwatch();
};

}  // namespace glimmer::viewer
