// CUB's algorithms behind plain functions, so that only one file has to compile them.
#pragma once

#include <span>

#include <cuda_runtime_api.h>

#include "glimmer/math/portable.h"

namespace glimmer {

/// As in CUB, a call with no `memory` only sets `bytes` to what the algorithm needs.
struct CubScratch {
  void* memory = nullptr;
  size_t bytes = 0;
};

cudaError_t cub_sort_by_key(CubScratch& scratch, std::span<uint64_t> keys, std::span<uint32_t> values,
                            int key_bits, cudaStream_t stream);

cudaError_t cub_exclusive_scan(CubScratch& scratch, std::span<uint32_t> values, cudaStream_t stream);

/// Succeeds if this build has code that the current GPU can run.
cudaError_t probe_kernel_image();

/// Queues a kernel that fails, which ends CUDA for the whole process.
void launch_trap(cudaStream_t stream);

}  // namespace glimmer
