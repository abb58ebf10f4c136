#pragma once

#include <cuda_runtime_api.h>

namespace glimmer {

/// A GPU's memory, in the order of its streams. It comes from a pool that keeps what is freed, which makes
/// the builders' many temporary arrays nearly free. Some GPUs, virtual ones above all, have no pools, and
/// GLIMMER_CUDA_POOL=off treats any GPU as one of those. The GPU must be the current one for every call.
class CudaAllocator {
 public:
  explicit CudaAllocator(int ordinal);
  ~CudaAllocator();
  CudaAllocator(const CudaAllocator&) = delete;
  CudaAllocator& operator=(const CudaAllocator&) = delete;

  cudaError_t allocate(void** memory, size_t bytes, cudaStream_t stream) const;

  /// The work that is already in `stream` may still use the memory.
  void release(void* memory, cudaStream_t stream) const noexcept;

  /// Gives freed memory back to the driver, until at most `kept_bytes` are held in all.
  cudaError_t trim(size_t kept_bytes) const;

  /// What has been freed, and not given back.
  size_t spare_bytes() const;

 private:
  cudaMemPool_t pool_ = nullptr;
};

}  // namespace glimmer
