#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "glimmer/engine/batch/batch.h"
#include "glimmer/engine/renderer.h"

namespace glimmer {

struct Still {
  std::filesystem::path output;
  std::optional<double> time_limit;  ///< In seconds.
  /// With it, the file is a part that can be merged. It is SceneDigest::of_samples.
  std::optional<std::string> part_digest;
  bool write_if_stopped = true;
};

struct StillProgress {
  double fraction = 0.0;  ///< Of the samples or of the time limit, whichever is nearer its end.
  uint32_t samples = 0;   ///< Of all ranks, if they keep pace with this one.
};

/// Renders one picture to a file. Ranks share its samples.
class StillRenderer {
 public:
  /// Uploads the scene, which is taken as it stands, at one moment. The communicator must outlive it.
  StillRenderer(const Device& device, Scene scene, Still still, const Communicator& communicator);

  /// All ranks must call it, and only the root learns the outcome.
  BatchOutcome run(const std::function<void(const StillProgress&)>& report, const std::stop_token& stop);

 private:
  void add_samples(const std::function<void(const StillProgress&)>& report, const std::stop_token& stop);

  Scene scene_;  ///< It asks only for this rank's samples.
  Still still_;
  const Communicator& communicator_;
  uint32_t total_samples_;
  Renderer renderer_;
  double build_ms_ = 0.0;
};

}  // namespace glimmer
