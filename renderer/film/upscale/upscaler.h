#pragma once

#include "glimmer/film/frame_pair.h"
#include "glimmer/film/upscale/upscale.h"
#include "glimmer/scene/settings.h"

namespace glimmer {

/// Makes a smooth picture of the size that is shown from a denoised one, and from the frames before it.
class Upscaler {
 public:
  explicit Upscaler(Device device) : device_(std::move(device)) {}

  /// The last result becomes the history of the runs to come.
  void next_frame() { frames_.next_frame(); }
  void drop_history() { frames_.drop_history(); }

  struct Job {
    const Film& film;  ///< It must have all of its guides.
    CameraRays camera;
    PixelFilter filter;
    FrameStep step;
    ImageSize size;  ///< Of the result.
  };

  /// Queues the work. `input` has the film's size. With enough samples, and at that size, the result is the
  /// same.
  void run(const Job& job, std::span<const Vec4> input, std::span<Vec4> result);

 private:
  struct StoredFrame {
    ImageSize size;
    CameraRays camera;
    Buffer<Vec4> colors;
    Buffer<PixelPast> pasts;

    UpscaledFrame record() const { return {size, camera, colors.span(), pasts.span()}; }
  };

  Device device_;
  FramePair<StoredFrame> frames_;
};

}  // namespace glimmer
