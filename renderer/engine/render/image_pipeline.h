#pragma once

#include <future>

#include "glimmer/engine/render/accumulator.h"
#include "glimmer/engine/views.h"
#include "glimmer/film/moving_picture.h"

namespace glimmer {

/// Makes images of an accumulator's film: stills, which depend on their own samples alone, and frames,
/// which draw on those before them. Each call runs again if it was short of memory.
class ImagePipeline {
 public:
  /// The accumulator must outlive it.
  explicit ImagePipeline(Accumulator& accumulator) : accumulator_(accumulator) {}

  /// How a frame follows from the one before.
  struct Sequel {
    FrameStep step;
    /// After an edit, these replace the step's. If they turn out to be unknown, the history is dropped.
    std::future<std::optional<LightChanges>> changes;
  };

  /// Call one of these when the film has been reset. A frame that is no sequel has no history.
  void begin_still();
  void begin_frame(ImageSize shown_size, std::optional<Sequel> sequel);
  /// Whether the last image was of the present film, so that the next frame can follow from it.
  bool has_shown_frame() const { return has_shown_frame_; }
  void release_memory() { moving_picture_.reset(); }

  // These are as Renderer's.
  void watch_filter(FilterWatcher watcher) { watcher_ = std::move(watcher); }
  FloatImage radiance();
  ByteImage picture();
  float metered_exposure();
  PassImages layers();
  PassImages mattes(const MatteIds& ids);
  /// Writes the passes that are made of the film's light.
  void export_light(const PassArrays& arrays);
  Image<uint8_t> mask(std::span<const uint32_t> nodes);
  bool post_process(ProcessedImage& result);
  const std::string& denoiser_failure() const { return denoiser_failure_; }

 private:
  const FrameStep& await_step();
  PostSettings settings_for(View view) const;
  std::optional<float> indoor_share();
  ProcessedImage process_still(View view, bool meter);

  Accumulator& accumulator_;
  std::optional<MovingPicture> moving_picture_;
  std::optional<ImageSize> frame_size_;  ///< Nothing for a still.
  Sequel sequel_;
  FilterWatcher watcher_;
  std::optional<float> enclosure_;  ///< Of the camera, once that has been measured for this film.
  bool has_shown_frame_ = false;
  uint32_t shown_samples_ = 0;
  std::string denoiser_failure_;
};

}  // namespace glimmer
