#include "glimmer/device/cuda/allocator.h"

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "glimmer/device/cuda/check.h"

namespace glimmer {
namespace {

bool may_use_pool(int ordinal) {
  const char* setting = std::getenv("GLIMMER_CUDA_POOL");
  if (setting && std::string_view(setting) == "off") return false;
  int is_supported = 0;
  check_cuda(cudaDeviceGetAttribute(&is_supported, cudaDevAttrMemoryPoolsSupported, ordinal),
             "opening the GPU");
  return is_supported != 0;
}

}  // namespace

CudaAllocator::CudaAllocator(int ordinal) {
  if (!may_use_pool(ordinal)) return;
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, ordinal};
  cudaMemPool_t pool = nullptr;
  uint64_t keep_all = UINT64_MAX;
  if (cudaMemPoolCreate(&pool, &properties) == cudaSuccess &&
      cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep_all) == cudaSuccess) {
    pool_ = pool;
    return;
  }
  // A pool only buys speed, so a GPU that claims to have them and then refuses one is used without.
  if (pool) cudaMemPoolDestroy(pool);
  cudaGetLastError();
}

CudaAllocator::~CudaAllocator() {
  if (pool_) cudaMemPoolDestroy(pool_);
}

cudaError_t CudaAllocator::allocate(void** memory, size_t bytes, cudaStream_t stream) const {
  return pool_ ? cudaMallocFromPoolAsync(memory, bytes, pool_, stream) : cudaMalloc(memory, bytes);
}

// Releasing fails only once the context is lost, which the next checked call reports.
void CudaAllocator::release(void* memory, cudaStream_t stream) const noexcept {
  if (pool_) {
    cudaFreeAsync(memory, stream);
  } else {
    cudaStreamSynchronize(stream);
    cudaFree(memory);
  }
}

size_t CudaAllocator::spare_bytes() const {
  const auto read = [this](cudaMemPoolAttr attribute) {
    uint64_t bytes = 0;
    check_cuda(cudaMemPoolGetAttribute(pool_, attribute, &bytes), "measuring free memory");
    return bytes;
  };
  if (!pool_) return 0;
  const uint64_t used = read(cudaMemPoolAttrUsedMemCurrent);
  return std::max(read(cudaMemPoolAttrReservedMemCurrent), used) - used;
}

cudaError_t CudaAllocator::trim(size_t kept_bytes) const {
  return pool_ ? cudaMemPoolTrimTo(pool_, kept_bytes) : cudaSuccess;
}

}  // namespace glimmer
