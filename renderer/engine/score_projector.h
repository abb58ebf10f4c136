#pragma once

#include <memory>

#include "glimmer/device/device.h"
#include "glimmer/scene/scores.h"

namespace glimmer {

class DeviceScene;
class ScoreTally;

/// Casts a ray through the middle of each pixel of posed images, and adds the pixel's score and a count of
/// one to the cell of the voxel that it hits. All geometry is opaque, and what is not voxels only blocks
/// rays.
///
///   ScoreProjector projector(device, scene);
///   for (const ScoreView& view : views) projector.add(view);
///   std::vector<CellScore> cells = projector.cells();
class ScoreProjector {
 public:
  /// Throws std::invalid_argument if the scene shows no voxels.
  ScoreProjector(const Device& device, const Scene& scene);
  ~ScoreProjector();

  void add(const ScoreView& view) { add(view.camera, view.scores.size.width, view.scores.pixels); }
  /// The scores may be on the host or the device.
  void add(const PosedCamera& camera, uint32_t width, std::span<const float> scores);

  /// Those that have been hit, in the order of comes_before.
  std::vector<CellScore> cells() const;

  /// The median milliseconds that the kernels take over a view once they are warm. It adds nothing.
  double measure(const ScoreView& view, uint32_t launches) const;

  double build_ms() const { return build_ms_; }

 private:
  Device device_;
  std::unique_ptr<DeviceScene> scene_;
  std::unique_ptr<ScoreTally> tally_;
  double build_ms_ = 0.0;
};

}  // namespace glimmer
