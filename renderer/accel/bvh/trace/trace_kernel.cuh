// The GPU's way of running traversals: warps that stay resident and refill their idle lanes with new rays.
#pragma once

#include "glimmer/accel/bvh/trace/slot_order.h"
#include "glimmer/accel/bvh/trace/trace.h"
#include "glimmer/accel/bvh/trace/traversal.h"
#include "glimmer/device/cuda/check.h"

namespace glimmer {
namespace detail {

inline constexpr uint32_t kWarpSize = 32;
inline constexpr uint32_t kAllLanes = 0xFFFFFFFFu;
inline constexpr uint32_t kTraceBlockSize = 128;

/// How much of each stack is in shared memory.
inline constexpr uint32_t kMostSharedDepth = 8;
inline constexpr uint32_t kLeastSharedDepth = 6;
/// A refill costs about one step of the whole warp, so it waits until idle lanes have lost as much.
inline constexpr uint32_t kLostStepsToRefill = kWarpSize;
/// A leaf step costs the warp the same for one lane as for all, so it waits until one in this many wants it.
inline constexpr uint32_t kLanesForEachLeaf = 4;

/// As many as fit without spilling registers: 72 for plain triangles, 96 in general, and otherwise 80.
constexpr int resident_trace_blocks(TraceVariant variant) {
  if (variant == TraceVariant::General) return 5;
  return variant == TraceVariant::Triangles ? 7 : 6;
}

static __device__ const SlotOrder kSlotOrder = make_slot_order();

struct BlockMemory {
  SlotOrder order;
  NodeGroup stacks[kMostSharedDepth][kTraceBlockSize];  ///< A launch may provide fewer.
};

constexpr size_t shared_bytes(uint32_t depth) {
  return sizeof(SlotOrder) + depth * sizeof(BlockMemory::stacks[0]);
}

/// Shared memory is taken from L1 in steps. Where the two have only 128 KB between them, as on an RTX 30, 40
/// or 50, the step above 64 KB would leave L1 with 28, so the stacks are cut to stay within it.
inline uint32_t shared_stack_depth(const CudaQueue& queue, TraceVariant variant) {
  constexpr size_t kStep = 64 << 10;
  constexpr size_t kReservedForBlock = 1 << 10;
  uint32_t depth = kMostSharedDepth;
  while (queue.has_small_cache && depth > kLeastSharedDepth &&
         resident_trace_blocks(variant) * (shared_bytes(depth) + kReservedForBlock) > kStep)
    --depth;
  return depth;
}

/// A lane's traversal memory. Rays rarely outgrow the part of the stack that is in shared memory.
class LaneMemory {
 public:
  __device__ LaneMemory(BlockMemory& block, uint32_t shared_depth, NodeGroup* overflow)
      : block_(block), shared_depth_(shared_depth), overflow_(overflow) {}

  __device__ void store(uint32_t depth, NodeGroup group) {
    if (depth < shared_depth_) {
      block_.stacks[depth][threadIdx.x] = group;
    } else {
      overflow_[depth - kLeastSharedDepth] = group;
    }
  }

  __device__ NodeGroup load(uint32_t depth) const {
    if (depth < shared_depth_) return block_.stacks[depth][threadIdx.x];
    return overflow_[depth - kLeastSharedDepth];
  }

  __device__ uint32_t first_slot(uint32_t entry) const { return block_.order.first[entry]; }

 private:
  BlockMemory& block_;
  uint32_t shared_depth_;
  NodeGroup* overflow_;
};

/// Deals rays to a warp's idle lanes. It takes them from the batch a warp's worth at a time: longer runs gain
/// little coherence, and leave most warps with nothing to do in the small batches of late bounces.
class RayDealer {
 public:
  __device__ explicit RayDealer(const RayBatch& batch) : batch_(batch) {}

  /// All lanes call it, at least one of them idle. Gives kNone to those that get no ray.
  __device__ uint32_t deal(bool idle) {
    const uint32_t lane = threadIdx.x % kWarpSize;
    if (next_ % kWarpSize == 0) {
      if (lane == 0) next_ = atomicAdd(batch_.cursor, kWarpSize);
      next_ = __shfl_sync(kAllLanes, next_, 0);
    }
    const uint32_t idle_lanes = __ballot_sync(kAllLanes, idle);
    const uint32_t index = next_ + count_bits(idle_lanes & ((1u << lane) - 1));
    const uint32_t end_of_run = (next_ | (kWarpSize - 1)) + 1;
    next_ = min(next_ + count_bits(idle_lanes), end_of_run);
    return idle && index < min(next_, batch_.size.count()) ? index : kNone;
  }

  __device__ bool drained() const { return next_ >= batch_.size.count(); }

 private:
  const RayBatch& batch_;
  uint32_t next_ = 0;
};

__device__ inline uint32_t count_lanes(bool condition) {
  return count_bits(__ballot_sync(kAllLanes, condition));
}

/// Steps a warp's rays until its idle lanes have sat out `patience` steps between them, or all are idle.
template <class LaneTraversal>
__device__ void advance_warp(LaneTraversal& ray, uint32_t patience) {
  uint32_t lost_steps = 0;
  uint32_t busy = kWarpSize;
  do {
    if (ray.has_nodes() && !ray.has_leaves()) ray.visit_node();
    if (count_lanes(ray.has_leaves()) * kLanesForEachLeaf >= busy && ray.has_leaves()) ray.visit_leaf();
    if (!ray.has_work()) ray.resume();
    busy = count_lanes(ray.has_work());
    lost_steps += kWarpSize - busy;
  } while (busy > 0 && lost_steps < patience);
}

template <Query Kind, TraceVariant Variant, class Filter>
__global__ __launch_bounds__(kTraceBlockSize, resident_trace_blocks(Variant)) void trace_kernel(
    const __grid_constant__ BvhView bvh, const __grid_constant__ RayBatch batch,
    const __grid_constant__ Filter filter, uint32_t shared_depth) {
  if (blockIdx.x * kTraceBlockSize >= batch.size.count()) return;
  extern __shared__ uint4 shared[];
  auto& block = *reinterpret_cast<BlockMemory*>(shared);
  static_assert(sizeof(SlotOrder) == kTraceBlockSize * sizeof(uint4), "each thread copies one piece");
  shared[threadIdx.x] = reinterpret_cast<const uint4*>(&kSlotOrder)[threadIdx.x];
  __syncthreads();

  NodeGroup overflow[kStackCapacity - kLeastSharedDepth];
  LaneMemory memory(block, shared_depth, overflow);
  Traversal<Kind, Variant, Filter, LaneMemory> ray(bvh, batch, filter, memory);
  RayDealer dealer(batch);
  do {
    const uint32_t index = dealer.deal(!ray.has_work());
    if (index != kNone) ray.start(index);
    advance_warp(ray, dealer.drained() ? kNone : kLostStepsToRefill);
    if (!ray.has_work()) ray.finish();
  } while (!dealer.drained());
}

}  // namespace detail

template <Query Kind, TraceVariant Variant, class Filter>
void trace_on_cuda(const CudaQueue& queue, const BvhView& bvh, const RayBatch& batch, const Filter& filter) {
  const uint32_t blocks_needed =
      (batch.size.capacity + detail::kTraceBlockSize - 1) / detail::kTraceBlockSize;
  const uint32_t blocks =
      std::min(blocks_needed, queue.multiprocessors * detail::resident_trace_blocks(Variant));
  const auto kernel = detail::trace_kernel<Kind, Variant, Filter>;
  if (queue.shared_memory_percent > 0)
    check_cuda(cudaFuncSetAttribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout,
                                    queue.shared_memory_percent),
               "launching a trace");
  const uint32_t depth = detail::shared_stack_depth(queue, Variant);
  kernel<<<blocks, detail::kTraceBlockSize, detail::shared_bytes(depth), queue.stream>>>(bvh, batch, filter,
                                                                                         depth);
  check_cuda(cudaGetLastError(), "launching a trace");
}

}  // namespace glimmer

/// Compiles both queries of one variant for a filter. Use it inside namespace glimmer.
#define GLIMMER_CUDA_TRACE_KERNELS(Variant, Filter)                                                       \
  template void trace_on_cuda<Query::Closest, Variant>(const CudaQueue&, const BvhView&, const RayBatch&, \
                                                       const Filter&);                                    \
  template void trace_on_cuda<Query::Any, Variant>(const CudaQueue&, const BvhView&, const RayBatch&,     \
                                                   const Filter&)
