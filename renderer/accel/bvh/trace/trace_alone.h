// One thread's trace of one ray, from start to end. It serves the trees of media, and counting a ray's tests.
#pragma once

#include "glimmer/accel/bvh/trace/traversal.h"

namespace glimmer {

struct LoneHit {
  Hit hit;
  uint32_t instance = kNone;
  uint32_t tests = 0;  ///< Of nodes and leaves.
};

namespace detail {

/// A batch of one ray, in the thread's own memory.
struct LoneBatch {
  const Ray* rays;
  LoneHit* found;
  const float* times;
  SplatRule splats = SplatRule::Chance;

  GLIMMER_HD void store(uint32_t /*index*/, uint32_t instance, const Hit& hit) const {
    found->hit = hit;
    found->instance = instance;
  }
};

GLIMMER_HD Ray load_ray(const LoneBatch& batch, uint32_t index) { return batch.rays[index]; }

class LoneMemory {
 public:
  GLIMMER_HD void store(uint32_t depth, NodeGroup group) { stack_[depth] = group; }
  GLIMMER_HD NodeGroup load(uint32_t depth) const { return stack_[depth]; }

  /// What SlotOrder holds, without its table: each bit of the octant picks a half of the waiting slots.
  GLIMMER_HD static uint32_t first_slot(uint32_t entry) {
    uint32_t slots = entry & kChildBits;
    const auto prefer = [&](uint32_t octant_bit, uint32_t low_half) {
      const uint32_t nearer = slots & ((entry & octant_bit << kSlotCount) != 0 ? ~low_half : low_half);
      if (nearer != 0) slots = nearer;
    };
    prefer(4, 0x0F);
    prefer(2, 0x33);
    prefer(1, 0x55);
    return highest_bit(slots);
  }

 private:
  std::array<NodeGroup, kStackCapacity> stack_;
};

}  // namespace detail

/// Finds the closest hit.
template <TraceVariant Variant, class Filter>
GLIMMER_HD LoneHit trace_alone(const BvhView& bvh, const Ray& ray, Moment moment, const Filter& filter) {
  LoneHit found;
  const detail::LoneBatch batch{&ray, &found, &moment.time};
  detail::LoneMemory memory;
  Traversal<Query::Closest, Variant, Filter, detail::LoneMemory, detail::LoneBatch> traversal(bvh, batch,
                                                                                              filter, memory);
  traversal.start(0);
  found.tests = traversal.run();
  traversal.finish();
  return found;
}

namespace kernels {

template <class Filter>
struct CountTests {
  BvhView bvh;
  const Ray* rays;
  Filter filter;
  uint32_t* tests;

  GLIMMER_HD void operator()(uint32_t index) const {
    const bool has_top_level = bvh.instances != nullptr;
    tests[index] = has_top_level ? trace_alone<TraceVariant::General>(bvh, rays[index], {}, filter).tests
                                 : trace_alone<TraceVariant::Primitives>(bvh, rays[index], {}, filter).tests;
  }
};

}  // namespace kernels

}  // namespace glimmer
