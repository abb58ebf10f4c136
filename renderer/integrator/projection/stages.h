#pragma once

#include "glimmer/accel/tracer.h"
#include "glimmer/device/atomic.h"
#include "glimmer/geometry/hit.h"
#include "glimmer/integrator/projection/pixel_ray.h"
#include "glimmer/math/hash.h"
#include "glimmer/shading/scene_view.h"

namespace glimmer {

/// A cell of an instance, as one number that is never zero and that sorts by instance, x, y and z.
struct CellKey {
  static constexpr uint32_t kMostInstances = 0xFFFF;

  uint64_t bits = 0;

  GLIMMER_HD static CellKey of(uint32_t instance, IVec3 cell) {
    const UVec3 c(cell + kCellBias);
    return {uint64_t{(instance + 1) << 16 | c.x} << 32 | c.y << 16 | c.z};
  }

  uint32_t instance() const { return static_cast<uint32_t>(bits >> 48) - 1; }
  IVec3 cell() const { return IVec3(bits >> 32 & 0xFFFF, bits >> 16 & 0xFFFF, bits & 0xFFFF) - kCellBias; }
};

struct CellTotal {
  CellKey key;
  uint64_t count = 0;
  double sum = 0.0;  ///< A float would stop growing after some million scores.
};

/// A hash table, so that a coarse voxel takes memory only for the cells that are hit. It must never be full.
struct CellTable {
  std::span<CellTotal> slots;  ///< A power of two of them.
  uint32_t* used;

  GLIMMER_HD void add(const CellTotal& more) const {
    if (more.count == 0) return;
    const uint64_t key = more.key.bits;
    for (uint32_t index = hash(hash(static_cast<uint32_t>(key >> 32)), static_cast<uint32_t>(key));;
         ++index) {
      CellTotal& slot = slots[index & (slots.size() - 1)];
      const uint64_t owner = atomic_replace(slot.key.bits, 0, key);
      if (owner != 0 && owner != key) continue;
      if (owner == 0) atomic_add(*used, 1u);
      atomic_add(slot.count, more.count);
      return atomic_add(slot.sum, more.sum);
    }
  }
};

namespace kernels {

struct AimThroughPixels {
  PosedCamera camera;
  uint32_t width;
  uint32_t first_pixel;
  std::span<const float> scores;  ///< From that pixel on.
  std::span<Ray> rays;

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t row = (first_pixel + index) / width;
    const Vec2 pixel((first_pixel + index) % width, row);
    rays[index] = std::isnan(scores[index]) ? Ray{} : pixel_ray(camera, pixel + 0.5f);
  }
};

/// Each item is a run of pixels. Neighbours mostly hit the same cell, and are added to it as one.
struct TallyHits {
  static constexpr uint32_t kRunLength = 16;

  SceneView scene;
  RayBatch batch;
  std::span<const float> scores;
  CellTable table;

  GLIMMER_HD void operator()(uint32_t run) const {
    const uint32_t end = min((run + 1) * kRunLength, batch.size.capacity);
    CellTotal total;
    for (uint32_t index = run * kRunLength; index < end; ++index) {
      const uint32_t instance = batch.instances[index];
      if (instance == kNone || !scene.geometries[scene.instances[instance].geometry].primitives.voxels)
        continue;
      const CellKey key = CellKey::of(instance, cell_of(batch.hits[index]));
      if (key.bits != total.key.bits) {
        table.add(total);
        total = {key};
      }
      ++total.count;
      total.sum += scores[index];
    }
    table.add(total);
  }
};

struct MoveTotals {
  std::span<const CellTotal> from;
  CellTable to;

  GLIMMER_HD void operator()(uint32_t index) const { to.add(from[index]); }
};

}  // namespace kernels
}  // namespace glimmer
