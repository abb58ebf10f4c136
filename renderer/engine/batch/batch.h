// A scene's frames, as numbered images or as a video.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "glimmer/device/device.h"
#include "glimmer/engine/batch/communicator.h"
#include "glimmer/engine/batch/range.h"
#include "glimmer/engine/reports.h"
#include "glimmer/scene/scene.h"

namespace glimmer {

inline constexpr uint32_t kMostFrames = 1'000'000;

struct Batch {
  /// An .mp4; or a .png, .jpg or .exr whose name gets each frame's number, in place of its #### if it has
  /// any.
  std::filesystem::path output;
  std::optional<Range> frames;  ///< Without it, all of them.
  bool resume = false;          ///< Skips the frames that an earlier run of the same job has written.
  bool as_parts = false;        ///< Each EXR is a part, which can be merged with other samples of its frame.
  /// With it, each frame draws on those before it, exactly as in a window that divides its sides by this
  /// much.
  std::optional<float> live_coarseness;
};

struct BatchProgress {
  double fraction = 0.0;  ///< Of the rendering that this run has to do, so that it gives the time left.
  std::string detail;     ///< Such as "frame 12 of 150".
};

/// Over the frames that this process rendered.
struct BatchStats {
  uint32_t frames = 0;
  RenderStats render;      ///< Summed.
  double build_ms = 0.0;   ///< For the first frame.
  double update_ms = 0.0;  ///< Bringing the device to each of the others, summed.
  std::string
      denoiser_failure;      ///< Why Open Image Denoise was not used for some frame, if it was meant to be.
  std::string darkness;      ///< Why the first frame is black, if it is.
  std::string texture_loss;  ///< As Renderer's.

  std::vector<std::string> warnings() const;
};

struct BatchOutcome {
  bool finished = false;
  std::string summary;  ///< What was written and where, as a line for the user.
  BatchStats stats;
};

/// Throws if the output could not take this scene, or needs an ffmpeg that is missing.
void check_batch(const Scene& scene, const Batch& batch);

/// Every file that rendering may write or remove, for a batch that has passed that check.
std::vector<std::filesystem::path> files_written_by(const Scene& scene, const Batch& batch);

/// Checks as above, and renders on the calling thread, from which it also reports. Stopping keeps the frames
/// that are finished, as a shorter video if the output is one. All ranks must call it, and only the
/// root learns the outcome.
BatchOutcome render_batch(const Device& device, const Scene& scene, const Batch& batch,
                          const std::function<void(const BatchProgress&)>& report,
                          const std::stop_token& stop, const Communicator& communicator = Communicator());

}  // namespace glimmer
