// Makes poses of a caller's matrices on a GPU, without a copy to the host.
#pragma once

#include "glimmer/device/atomic.h"
#include "glimmer/device/device.h"
#include "glimmer/scene/poses.h"

namespace glimmer {

/// The last row of a matrix that has been inverted may be off by this much.
inline constexpr float kAffineRounding = 1e-5f;

/// `matrices` has three or four rows of four for each node. Gives null if any is not finite or not affine.
/// The result keeps the queue for itself.
std::shared_ptr<const Poses> read_poses(const Device& queue, std::shared_ptr<const PosedNodes> posed,
                                        const float* matrices, uint32_t rows);

namespace kernels {

struct ReadPoses {
  const float* matrices;
  uint32_t rows;
  std::span<Transform> transforms;
  uint32_t* bad_count;

  GLIMMER_HD void operator()(uint32_t index) const {
    const float* m = matrices + size_t{4} * rows * index;
    const Transform pose{Mat3(m[0], m[4], m[8], m[1], m[5], m[9], m[2], m[6], m[10]), {m[3], m[7], m[11]}};
    const bool is_affine =
        rows == 3 || glm::length(Vec4(m[12], m[13], m[14], m[15] - 1.0f)) <= kAffineRounding;
    if (!is_affine || !is_finite(pose.linear) || !is_finite(pose.translation)) atomic_add(*bad_count, 1);
    transforms[index] = pose;
  }
};

}  // namespace kernels
}  // namespace glimmer
