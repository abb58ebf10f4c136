// What projection takes and gives: posed images of scores, and their totals in the cells of a voxel map.
#pragma once

#include "glimmer/math/voxels.h"
#include "glimmer/scene/scene.h"

namespace glimmer {

/// A calibrated camera. It looks along its -z, with x to the right and y up.
struct PosedCamera {
  Transform to_world;
  Vec2 focal{1.0f};   ///< In pixels. If it is orthographic, the pixels in a unit of length.
  Vec2 center{0.0f};  ///< From the image's top left corner, so that the first pixel's middle is (0.5, 0.5).
  LensDistortion distortion;
  bool orthographic = false;
};

/// The same rays as the middle of `camera`'s lens gives a picture of this size.
PosedCamera to_posed_camera(const Camera& camera, ImageSize size);
/// The reverse, for a perspective camera whose axes are orthonormal.
Camera to_camera(const PosedCamera& posed, ImageSize size);

struct ScoreView {
  PosedCamera camera;
  Image<float> scores;  ///< A pixel that is NaN casts no ray.
};

struct CellScore {
  uint32_t node = kNone;
  IVec3 cell{0};
  uint64_t count = 0;
  double sum = 0.0;

  double mean() const { return sum / static_cast<double>(count); }
};

/// By node, then x, y and z.
bool comes_before(const CellScore& a, const CellScore& b);

}  // namespace glimmer
