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

template <class Kernel>
__global__ __launch_bounds__(kBlockSize, resident_blocks<Kernel>()) void run_kernel(
    WorkSize size, const __grid_constant__ Kernel kernel) {
  const uint32_t count = size.count();
  for (uint32_t index = blockIdx.x * kBlockSize + threadIdx.x; index < count;
       index += gridDim.x * kBlockSize) {
    kernel(index);
  }
}

template <class Kernel>
void launch_on_cuda(const CudaQueue& queue, WorkSize size, const Kernel& kernel) {
  uint32_t blocks = (size.capacity + kBlockSize - 1) / kBlockSize;
  // A count on the device may be tiny, and even blocks with nothing to do take time to start.
  constexpr uint32_t kBlocksToFillMultiprocessor = 32;
  if (size.on_device) blocks = std::min(blocks, queue.multiprocessors * kBlocksToFillMultiprocessor);
  run_kernel<<<blocks, kBlockSize, 0, queue.stream>>>(size, kernel);
  check_cuda(cudaGetLastError(), "launching a kernel");
}

}  // namespace glimmer

/// Compiles a kernel for the GPU. Use it inside namespace glimmer.
#define GLIMMER_CUDA_KERNEL(...) template void launch_on_cuda(const CudaQueue&, WorkSize, const __VA_ARGS__&)
