#pragma once

#include "glimmer/accel/motion.h"
#include "glimmer/device/launch.h"
#include "glimmer/math/ray.h"

namespace glimmer {

/// Where a ray meets a primitive. The instance is kept apart, so that this is one 16-byte store.
struct alignas(16) Hit {
  float t = kInfinity;
  Vec2 weights{0.0f};  ///< Of a triangle's second and third vertex; zero for a shape.
  uint32_t primitive = kNone;
};

/// The input and output of one trace, all in device memory.
struct RayBatch {
  WorkSize size;
  const Ray* rays = nullptr;
  Hit* hits = nullptr;            ///< May be null, if it is enough to know that something was hit.
  uint32_t* instances = nullptr;  ///< kNone for a miss.
  uint32_t* cursor = nullptr;     ///< A zero, which the GPU uses to deal out the rays.
  const float* times = nullptr;   ///< Each ray's Moment. If null, all fly as the shutter opens.
};

/// Reads an array such as RayBatch::times.
GLIMMER_HD Moment moment_at(const float* times, uint32_t ray) { return {times ? times[ray] : 0.0f}; }

}  // namespace glimmer
