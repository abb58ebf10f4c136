// The GPU's way of running traversals: warps that stay resident and refill their idle lanes with new rays.
#pragma once

#include "glimmer/accel/trace/trace_filtered.h"
#include "glimmer/device/cuda/check.h"

namespace glimmer {
namespace detail {

inline constexpr uint32_t kWarpSize = 32;
inline constexpr uint32_t kAllLanes = 0xFFFFFFFFu;
inline constexpr uint32_t kTraceBlockSize = 128;
inline constexpr uint32_t kSharedStackDepth = 8;
inline constexpr uint32_t kIdleLanesToRefill = 8;
inline constexpr uint32_t kWaitingLanesToTestLeaves = 6;

static __device__ const SlotOrder kSlotOrder = make_slot_order();

struct BlockMemory {
  SlotOrder order;
  NodeGroup stacks[kSharedStackDepth][kTraceBlockSize];
};

/// A lane's traversal memory. Rays rarely outgrow the part of the stack that is in shared memory.
class LaneMemory {
 public:
  __device__ LaneMemory(BlockMemory& block, NodeGroup* overflow) : block_(block), overflow_(overflow) {}

  __device__ void store(uint32_t depth, NodeGroup group) {
    if (depth < kSharedStackDepth) {
      block_.stacks[depth][threadIdx.x] = group;
    } else {
      overflow_[depth - kSharedStackDepth] = group;
    }
  }

  __device__ NodeGroup load(uint32_t depth) const {
    if (depth < kSharedStackDepth) return block_.stacks[depth][threadIdx.x];
    return overflow_[depth - kSharedStackDepth];
  }

  __device__ uint32_t first_slot(uint32_t entry) const { return block_.order.first[entry]; }

 private:
  BlockMemory& block_;
  NodeGroup* overflow_;
};

template <Query Kind, TraceVariant Variant, class Filter>
__global__ __launch_bounds__(kTraceBlockSize, Variant == TraceVariant::Triangles ? 8 : 6) void trace_kernel(
    const __grid_constant__ BvhView bvh, const __grid_constant__ RayBatch batch,
    const __grid_constant__ Filter filter) {
  const uint32_t count = batch.size.count();
  if (blockIdx.x * kTraceBlockSize >= count) return;

  __shared__ BlockMemory block;
  reinterpret_cast<uint4*>(&block.order)[threadIdx.x] =
      reinterpret_cast<const uint4*>(&kSlotOrder)[threadIdx.x];
  __syncthreads();

  NodeGroup overflow[kStackCapacity - kSharedStackDepth];
  LaneMemory memory(block, overflow);
  Traversal<Kind, Variant, Filter, LaneMemory> ray(bvh, batch, filter, memory);
  const uint32_t lane = threadIdx.x % kWarpSize;
  bool busy = false;
  bool has_result = false;

  for (;;) {
    const uint32_t idle = __ballot_sync(kAllLanes, !busy);
    uint32_t first = 0;
    if (lane == 0) first = atomicAdd(batch.cursor, __popc(idle));
    if (!busy && has_result) ray.write_result();
    first = __shfl_sync(kAllLanes, first, 0);
    if (!busy) {
      const uint32_t index = first + __popc(idle & ((1u << lane) - 1));
      has_result = busy = index < count;
      if (busy) ray.start(index);
    }
    const bool drained = first + __popc(idle) >= count;
    const uint32_t fewest_busy = drained ? 0 : kWarpSize - kIdleLanesToRefill;

    uint32_t busy_count;
    do {
      if (ray.has_nodes() && !ray.has_leaves()) ray.visit_node();
      const uint32_t waiting = __popc(__ballot_sync(kAllLanes, ray.has_leaves()));
      if (waiting >= kWaitingLanesToTestLeaves || drained) {
        if (ray.has_leaves()) ray.visit_leaf();
      }
      if (busy && !ray.has_nodes() && !ray.has_leaves()) busy = ray.resume();
      busy_count = __popc(__ballot_sync(kAllLanes, busy));
    } while (busy_count > fewest_busy);
    if (drained) break;
  }
  if (has_result) ray.write_result();
}

}  // namespace detail

template <Query Kind, TraceVariant Variant, class Filter>
void trace_on_cuda(const CudaQueue& queue, const BvhView& bvh, const RayBatch& batch, const Filter& filter) {
  const auto kernel = detail::trace_kernel<Kind, Variant, Filter>;
  int resident_blocks = 0;
  check_cuda(
      cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident_blocks, kernel, detail::kTraceBlockSize, 0),
      "sizing a trace");
  const uint32_t blocks_needed =
      (batch.size.capacity + detail::kTraceBlockSize - 1) / detail::kTraceBlockSize;
  const uint32_t blocks = std::min(blocks_needed, queue.multiprocessors * resident_blocks);
  kernel<<<blocks, detail::kTraceBlockSize, 0, queue.stream>>>(bvh, batch, filter);
  check_cuda(cudaGetLastError(), "launching a trace");
}

}  // namespace glimmer

/// Compiles both queries of one variant for a filter. Use it inside namespace glimmer.
#define GLIMMER_CUDA_TRACE_KERNELS(Variant, Filter)                                                       \
  template void trace_on_cuda<Query::Closest, Variant>(const CudaQueue&, const BvhView&, const RayBatch&, \
                                                       const Filter&);                                    \
  template void trace_on_cuda<Query::Any, Variant>(const CudaQueue&, const BvhView&, const RayBatch&,     \
                                                   const Filter&)
