// The tracing stage with a filter (see filter.h), for cut-outs. A .cu file compiles a filter's kernels with
// GLIMMER_CUDA_TRACE_KERNELS.
#pragma once

#include "glimmer/accel/trace/slot_order.h"
#include "glimmer/accel/trace/traversal.h"

namespace glimmer {

template <Query Kind, TraceVariant Variant, class Filter>
void trace_on_cuda(const CudaQueue& queue, const BvhView& bvh, const RayBatch& batch, const Filter& filter);

namespace detail {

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
void trace_on_cpu(const BvhView& bvh, const RayBatch& batch, const Filter& filter) {
  parallel_for(batch.size.count(), [&](uint32_t begin, uint32_t end) {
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
  static_assert(std::is_trivially_copyable_v<Filter>, "only plain data may cross to the device");
  if (batch.size.capacity == 0) return;
  if constexpr (GLIMMER_HAS_CUDA) {
    if (device.is_cuda()) {
      if (query == Query::Any)
        return trace_on_cuda<Query::Any, Variant>(device.cuda_queue(), bvh, batch, filter);
      return trace_on_cuda<Query::Closest, Variant>(device.cuda_queue(), bvh, batch, filter);
    }
  }
  if (query == Query::Any) return trace_on_cpu<Query::Any, Variant>(bvh, batch, filter);
  trace_on_cpu<Query::Closest, Variant>(bvh, batch, filter);
}

}  // namespace detail

template <class Filter>
void trace_filtered(const Device& device, const BvhView& bvh, Query query, const RayBatch& batch,
                    const Filter& filter) {
  if (bvh.variant == TraceVariant::General) {
    detail::trace_variant<TraceVariant::General>(device, bvh, query, batch, filter);
  } else if (bvh.variant == TraceVariant::Instances) {
    detail::trace_variant<TraceVariant::Instances>(device, bvh, query, batch, filter);
  } else {
    detail::trace_variant<TraceVariant::Primitives>(device, bvh, query, batch, filter);
  }
}

}  // namespace glimmer
