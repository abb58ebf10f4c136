#pragma once

#include <condition_variable>
#include <mutex>

#include "glimmer/device/buffer.h"
#include "glimmer/engine/live/live_renderer.h"
#include "glimmer/engine/stopwatch.h"

namespace glimmer::bench {

/// 1920x1080, or what the CPU can manage.
inline ImageSize window_size(const Device& device) {
  return device.is_cuda() ? ImageSize{1920, 1080} : ImageSize{320, 180};
}

/// Stands in for the viewer: it submits scenes, sleeps until there are frames, and presents them.
class Window {
 public:
  struct Times {
    double update_ms;
    double present_ms;
  };

  Window(const Device& device, ImageSize size)
      : live_(device,
              [this] {
                const std::scoped_lock lock(mutex_);
                news_.notify_all();
              }),
        pixels_(live_.display_device(), size.pixel_count()) {}

  void select(NodeId node) { live_.select({node}); }

  void submit(const Scene& scene) {
    display_ = scene.display;
    size_ = scene.output.size;
    live_.submit(scene);
  }

  /// Presents the next frame and returns its samples, unless there is none within this time.
  std::optional<uint32_t> present_next(std::chrono::milliseconds patience = std::chrono::milliseconds(1)) {
    std::unique_lock lock(mutex_);
    news_.wait_for(lock, patience, [this] { return status().frame > frame_on_show_; });
    lock.unlock();
    const LiveStatus now = status();
    if (std::exchange(frame_on_show_, now.frame) == now.frame) return std::nullopt;
    live_.present(display_, size_, pixels_.data());
    return now.stats.samples;
  }

  /// Presents every frame, until one whose samples pass the test or until there will be no more.
  void present_until(const std::function<bool(uint32_t samples)>& passes) {
    for (bool finished = false; !finished;) {
      finished = status().finished;
      if (const std::optional<uint32_t> samples = present_next(); samples && passes(*samples)) return;
    }
  }

  /// From idle to idle, so that the next frame is certain to be this scene's.
  Times show(const Scene& scene) {
    const Stopwatch stopwatch;
    submit(scene);
    present_until([](uint32_t) { return true; });
    const double present_ms = stopwatch.milliseconds();
    present_until([](uint32_t) { return false; });
    return {status().update.total_ms, present_ms};
  }

 private:
  LiveStatus status() const {
    LiveStatus now = live_.status();
    if (now.degradation) throw std::runtime_error(now.degradation.cause);
    return now;
  }

  std::mutex mutex_;
  std::condition_variable news_;
  LiveRenderer live_;
  Buffer<Rgba8> pixels_;
  DisplaySettings display_;
  ImageSize size_;
  uint64_t frame_on_show_ = 0;
};

}  // namespace glimmer::bench
