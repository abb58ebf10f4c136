#pragma once

#include <condition_variable>
#include <mutex>

#include "glimmer/device/buffer.h"
#include "glimmer/engine/live/live_renderer.h"
#include "support/own_device.h"

namespace glimmer::test {

/// Stands in for the window: it sleeps until there is news.
class Watcher {
  std::mutex mutex_;
  std::condition_variable news_;

 public:
  explicit Watcher(const Device& device)
      : live(device, [this] {
          const std::scoped_lock lock(mutex_);
          news_.notify_all();
        }) {}

  LiveStatus wait_until(const std::function<bool(const LiveStatus&)>& holds) {
    std::unique_lock lock(mutex_);
    news_.wait(lock, [&] { return holds(live.status()); });
    return live.status();
  }

  /// Like a window's pixel buffer, the output does not count against a limit on the renderer's memory.
  std::vector<Rgba8> pixels(const Scene& scene) {
    const Device unlimited = reopened(live.display_device());
    const Buffer<Rgba8> output(unlimited, scene.output.size.pixel_count());
    unlimited.synchronize();
    live.present(scene.display, scene.output.size, output.data());
    return output.download();
  }

  LiveRenderer live;
};

}  // namespace glimmer::test
