// The kernels that make leaves of a scan's points or splats.
#pragma once

#include "glimmer/accel/bvh/builder/leaf_source.h"

namespace glimmer::kernels {

struct BoundScan {
  ScanView scan;
  std::span<Reference> references;

  GLIMMER_HD void operator()(uint32_t item) const {
    references[item] = make_reference(scan.bounds(item), item);
  }
};

struct WriteScanLeaves {
  ScanView scan;
  std::span<const uint32_t> items;
  std::span<Leaf> splats;  ///< One of these two is empty.
  std::span<PointLeaves> points;

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t item = items[index];
    if (scan.gaussians) {
      splats[index] = Leaf::from(scan.points[item].center, scan.gaussians[item], item);
      return;
    }
    PointLeaves& four = points[index / PointLeaves::kCount];
    four.balls[index % PointLeaves::kCount] = {scan.sphere(item)};
    four.primitives[index % PointLeaves::kCount] = item;
  }
};

}  // namespace glimmer::kernels
