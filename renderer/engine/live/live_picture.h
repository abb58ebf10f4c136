#pragma once

#include <mutex>

#include "glimmer/engine/renderer.h"
#include "glimmer/engine/stopwatch.h"
#include "glimmer/film/processed_image.h"

namespace glimmer {

/// The last whole image of a render that goes on, whose own film is mostly in the middle of a pass. The
/// render thread post-processes it, and any other may present it meanwhile.
class LivePicture {
 public:
  explicit LivePicture(const Device& device) : display_device_(device.new_queue(Urgency::Interactive)) {}

  /// Replaces the image. Returns false if post-processing the same samples again would give a better one.
  bool post_process(Renderer& renderer, bool has_last_samples);
  /// These two are only for the render thread.
  void release_spare() { spare_ = {}; }
  float metered_exposure() const { return shown_.metered_exposure; }

  const Device& display_device() const { return display_device_; }
  void present(const DisplaySettings& display, ImageSize size, Rgba8* pixels);

 private:
  ProcessedImage spare_;
  Stopwatch since_last_image_;

  std::mutex mutex_;
  ProcessedImage shown_;
  Device display_device_;
};

}  // namespace glimmer
