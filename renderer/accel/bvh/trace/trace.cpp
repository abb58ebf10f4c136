#include "glimmer/accel/bvh/trace/trace.h"

#include "glimmer/accel/bvh/trace/slot_order.h"
#include "glimmer/accel/bvh/trace/trace_alone.h"
#include "glimmer/accel/hit_filter.h"

namespace glimmer {
namespace {

/// A CPU thread's traversal memory.
class ThreadMemory {
 public:
  void store(uint32_t depth, NodeGroup group) { stack_[depth] = group; }
  NodeGroup load(uint32_t depth) const { return stack_[depth]; }
  static uint32_t first_slot(uint32_t entry) { return kOrder.first[entry]; }

 private:
  static constexpr SlotOrder kOrder = make_slot_order();
  std::array<NodeGroup, kStackCapacity> stack_{};
};

template <Query Kind, TraceVariant Variant, class Filter>
void trace_query(const Device& device, const BvhView& bvh, const RayBatch& batch, const Filter& filter) {
  if constexpr (GLIMMER_HAS_CUDA) {
    if (device.is_cuda()) return trace_on_cuda<Kind, Variant>(device.cuda_queue(), bvh, batch, filter);
  }
  for_ranges(device, batch.size.count(), [&](uint32_t begin, uint32_t end) {
    ThreadMemory memory;
    Traversal<Kind, Variant, Filter, ThreadMemory> ray(bvh, batch, filter, memory);
    for (uint32_t index = begin; index < end; ++index) {
      ray.start(index);
      ray.run();
      ray.finish();
    }
  });
}

template <TraceVariant Variant, class Filter>
void trace_variant(const Device& device, const BvhView& bvh, Query query, const RayBatch& batch,
                   const Filter& filter) {
  if (query == Query::Any) return trace_query<Query::Any, Variant>(device, bvh, batch, filter);
  trace_query<Query::Closest, Variant>(device, bvh, batch, filter);
}

template <class Filter>
void trace_any_primitives(const Device& device, const BvhView& bvh, Query query, const RayBatch& batch,
                          const Filter& filter) {
  if (bvh.variant == TraceVariant::General)
    return trace_variant<TraceVariant::General>(device, bvh, query, batch, filter);
  if (bvh.variant == TraceVariant::Instances)
    return trace_variant<TraceVariant::Instances>(device, bvh, query, batch, filter);
  trace_variant<TraceVariant::Primitives>(device, bvh, query, batch, filter);
}

}  // namespace

void trace_bvh(const Device& device, const BvhView& bvh, Query query, const RayBatch& batch,
               const HitFilter* filter) {
  if (batch.size.capacity == 0) return;
  if (filter && filter->only_cuts_out() && bvh.variant <= TraceVariant::Primitives)
    return trace_variant<TraceVariant::Primitives>(device, bvh, query, batch, CutoutFilter{filter->scene});
  if (filter && filter->scene.has_placed_cutouts)
    return trace_any_primitives(device, bvh, query, batch, *filter);
  if (filter) return trace_any_primitives(device, bvh, query, batch, PlainHitFilter{*filter});
  if (bvh.variant == TraceVariant::Triangles)
    return trace_variant<TraceVariant::Triangles>(device, bvh, query, batch, NoFilter{});
  trace_any_primitives(device, bvh, query, batch, NoFilter{});
}

void count_bvh_tests(const Device& device, const BvhView& bvh, const RayBatch& batch, const HitFilter& filter,
                     uint32_t* tests) {
  launch(device, batch.size, kernels::CountTests<HitFilter>{bvh, batch.rays, filter, tests});
}

}  // namespace glimmer
