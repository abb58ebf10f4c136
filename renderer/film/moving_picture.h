#pragma once

#include "glimmer/film/post_processor.h"
#include "glimmer/film/upscale/upscaler.h"

namespace glimmer {

/// Turns films into the frames of a moving picture. Each is post-processed as a still is, but with the help
/// of the frames before it, and then antialiased and brought to the size that is shown.
class MovingPicture {
 public:
  explicit MovingPicture(const Device& device);

  /// The film has been reset for the next frame.
  void next_frame();
  void drop_history();

  /// Without the denoiser, the result has the film's size and no history. It waits for the device.
  void run(const Film& film, const PostSettings& settings, const AovSource& provide, ProcessedImage& result);

 private:
  Device device_;
  PostProcessor processor_;
  Upscaler light_;
  Upscaler backdrop_;
};

}  // namespace glimmer
