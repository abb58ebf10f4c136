#pragma once

#include <deque>
#include <future>

#include "glimmer/engine/batch/batch.h"
#include "glimmer/engine/batch/digest.h"
#include "glimmer/engine/batch/steady_exposure.h"
#include "glimmer/engine/batch/still.h"

namespace glimmer {

/// Renders frames to numbered files. One renderer serves them all, so the device redoes only what has moved,
/// and each file is written while the next frame renders.
class FrameRenderer {
 public:
  /// The scene must outlive it.
  FrameRenderer(const Device& device, const Scene& scene, std::filesystem::path pattern, const Batch& batch);

  /// Of everything but the frame that decides what the files hold.
  std::string job() const { return digest_.of_file({}) + (as_parts_ ? " parts" : ""); }
  /// Whether the frame's file is there, and is this very job's.
  bool is_written(uint32_t frame) const;

  /// Returns false, and writes nothing, if it is stopped first. `report` is told the share that is done.
  bool render(uint32_t frame, const std::function<void(double)>& report, const std::stop_token& stop);
  /// Waits for the files, and throws if one could not be written.
  void flush() { wait_for_writes(0); }

  const BatchStats& stats() const { return stats_; }

 private:
  float time_of(uint32_t frame) const;
  std::string stamp_of(uint32_t frame) const;
  Scene scene_of(uint32_t frame, const std::stop_token& stop);
  PendingFile take_file(uint32_t frame, const Scene& moment) const;
  void count(const SceneUpdate& update);
  void wait_for_writes(size_t most_left);

  const Scene& scene_;
  std::filesystem::path pattern_;
  bool as_parts_;
  std::optional<float> live_coarseness_;
  SceneDigest digest_;
  Renderer renderer_;
  std::unique_ptr<Renderer> meter_;  ///< For live frames, whose history metering would otherwise destroy.
  SteadyExposure exposure_;
  BatchStats stats_;
  std::deque<std::future<void>> writes_;
};

}  // namespace glimmer
