#pragma once

#include "glimmer/device/cuda/check.h"
#include "glimmer/device/launch.h"

namespace glimmer {

inline constexpr uint32_t kBlockSize = 128;

/// A kernel that would take too many registers declares `kResidentBlocks`, the blocks to fit on a
/// multiprocessor.
template <class Kernel>
constexpr int resident_blocks() {
  if constexpr (requires { Kernel::kResidentBlocks; }) {
    return Kernel::kResidentBlocks;
  } else {
    return 1;
  }
}

/// A kernel that outgrows the instruction cache has a member `runs_in_step`. If it is true, a
/// multiprocessor's warps form one block and start each item together, so that code is fetched once for them
/// all.
template <class Kernel>
concept MayRunInStep = requires(const Kernel& kernel) { kernel.runs_in_step; };

template <class Kernel>
inline constexpr int kJoinedBlocks = MayRunInStep<Kernel> ? resident_blocks<Kernel>() : 1;

template <class Kernel>
__global__ __launch_bounds__(
    kBlockSize* kJoinedBlocks<Kernel>,
    resident_blocks<Kernel>() /
        kJoinedBlocks<Kernel>) void run_kernel(WorkSize size, const __grid_constant__ Kernel kernel) {
  const uint32_t count = size.count();
  for (uint32_t first = blockIdx.x * blockDim.x; first < count; first += gridDim.x * blockDim.x) {
    if constexpr (MayRunInStep<Kernel>) {
      if (kernel.runs_in_step) __syncthreads();
    }
    if (first + threadIdx.x < count) kernel(first + threadIdx.x);
  }
}

template <class Kernel>
void launch_on_cuda(const CudaQueue& queue, WorkSize size, const Kernel& kernel) {
  uint32_t threads = kBlockSize;
  if constexpr (MayRunInStep<Kernel>) threads *= kernel.runs_in_step ? kJoinedBlocks<Kernel> : 1;
  uint32_t blocks = (size.capacity + threads - 1) / threads;
  // A count on the device may be tiny, and even blocks with nothing to do take time to start.
  constexpr uint32_t kThreadsToFillMultiprocessor = 4096;
  if (size.on_device)
    blocks = std::min(blocks, queue.multiprocessors * (kThreadsToFillMultiprocessor / threads));
  run_kernel<<<blocks, threads, 0, queue.stream>>>(size, kernel);
  check_cuda(cudaGetLastError(), "launching a kernel");
}

}  // namespace glimmer

/// Compiles a kernel for the GPU. Use it inside namespace glimmer.
#define GLIMMER_CUDA_KERNEL(...) template void launch_on_cuda(const CudaQueue&, WorkSize, const __VA_ARGS__&)
