// What the stages hand to each other. A queue is a structure of arrays, and its count stays on the device.
#pragma once

#include <span>

#include "glimmer/accel/hit.h"
#include "glimmer/device/atomic.h"
#include "glimmer/math/packed_direction.h"

namespace glimmer {

struct alignas(16) PathWeight {
  Vec3 throughput;
  float pdf;  ///< Of the ray's direction; zero if light sampling could not have found it.
};

struct alignas(16) PathTag {
  uint32_t path;                      ///< Its number within the wave.
  float eta_scale;                    ///< Undoes what refraction did to the throughput, for Russian roulette.
  PackedDirection receiver_normal{};  ///< Of the Receiver that the ray left.
};

struct PathQueue {
  std::span<Ray> rays;
  std::span<PathWeight> weights;
  std::span<PathTag> tags;
  uint32_t* count;

  GLIMMER_HD void set(uint32_t index, const Ray& ray, const PathWeight& weight, const PathTag& tag) const {
    rays[index] = ray;
    weights[index] = weight;
    tags[index] = tag;
  }

  GLIMMER_HD void push(const Ray& ray, const PathWeight& weight, const PathTag& tag) const {
    set(atomic_add(*count, 1), ray, weight, tag);
  }
};

/// Light that a path gains if its shadow ray gets through.
struct alignas(16) PendingLight {
  Vec3 radiance;
  uint32_t path;
};

struct ShadowQueue {
  std::span<Ray> rays;
  std::span<PendingLight> lights;
  uint32_t* count;

  GLIMMER_HD void push(const Ray& ray, const PendingLight& light) const {
    const uint32_t index = atomic_add(*count, 1);
    rays[index] = ray;
    lights[index] = light;
  }
};

/// What a path has gathered. No two threads of a stage have the same path, so it needs no atomics, and its
/// sum always runs in the same order.
struct alignas(16) PathRadiance {
  Vec3 value;
  float unused;  ///< Lets the GPU move the record in one piece.

  GLIMMER_HD void add(Vec3 light) { *this = {PathRadiance(*this).value + light, 0.0f}; }
};

/// The counters of one bounce, which start at zero.
struct BounceCounters {
  uint32_t paths;
  uint32_t shadow_rays;
  uint32_t path_cursor;
  uint32_t shadow_cursor;
};

}  // namespace glimmer
