#pragma once

#include <memory>

#include "glimmer/scene.h"

namespace glimmer::api {

/// The cells that pixels have hit, on the host.
struct MapTotals {
  Array centers;  ///< (N, 3) doubles, in the scene.
  Array sums;     ///< Doubles.
  Array counts;   ///< Of int64.
};

/// Adds up posed images of scores in the voxels of a scene, as `glimmer project` does. It is for one thread
/// at a time.
class GLIMMER_API MapProjector {
 public:
  /// Throws if the scene shows no voxels.
  explicit MapProjector(const Scene& scene, const Device& device = Device());
  MapProjector(const MapProjector&) = delete;
  MapProjector& operator=(const MapProjector&) = delete;
  ~MapProjector();

  /// `scores` has (height, width) floats for one camera, or (cameras, height, width). A NaN casts no ray.
  void add(std::span<const CalibratedCamera> cameras, const ArrayView& scores);

  MapTotals totals() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace glimmer::api
