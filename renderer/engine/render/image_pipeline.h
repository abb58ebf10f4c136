#pragma once

#include "glimmer/engine/render/accumulator.h"
#include "glimmer/film/post_processor.h"

namespace glimmer {

/// Makes images of an accumulator's film: for files, which depend on their own samples alone, and for a
/// window, which draws on earlier views. Each call runs again if it was short of memory.
class ImagePipeline {
 public:
  /// The accumulator must outlive it.
  explicit ImagePipeline(Accumulator& accumulator) : accumulator_(accumulator) {}

  /// Call it when the film has been reset.
  void restart(bool only_view_changed);
  void release_memory() { window_processor_.reset(); }

  // These are as Renderer's.
  FloatImage radiance();
  ByteImage picture();
  float metered_exposure();
  PassImages layers();
  Image<uint8_t> mask(uint32_t node);
  bool post_process(ProcessedImage& result);
  const std::string& denoiser_failure() const { return denoiser_failure_; }

 private:
  PostSettings settings_for(View view) const;
  ProcessedImage process_still(View view, bool meter);

  Accumulator& accumulator_;
  std::optional<PostProcessor> window_processor_;
  uint32_t shown_samples_ = 0;
  std::string denoiser_failure_;
};

}  // namespace glimmer
