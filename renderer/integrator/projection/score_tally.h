#pragma once

#include "glimmer/accel/tracer.h"
#include "glimmer/device/buffer.h"
#include "glimmer/integrator/projection/stages.h"

namespace glimmer {

/// The totals of the cells that pixels have hit: make rays, trace, tally.
class ScoreTally {
 public:
  explicit ScoreTally(Device device);

  /// The pixels may be on the host or the device. No instance of voxels may be numbered
  /// CellKey::kMostInstances or higher. Returns the milliseconds that those three stages took.
  double add(const Tracer& tracer, const SceneView& scene, const PosedCamera& camera, uint32_t width,
             std::span<const float> pixels);

  /// In the order of their keys.
  std::vector<CellTotal> download() const;

 private:
  void make_room(size_t new_cells);
  CellTable table() const { return {slots_.span(), used_.data()}; }

  Device device_;
  Buffer<CellTotal> slots_;
  Buffer<uint32_t> used_;
};

}  // namespace glimmer
