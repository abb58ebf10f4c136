// The allocator against a stand-in for the CUDA runtime, which the linker puts in the real one's place.
#include <cstdlib>

#include <gmock/gmock.h>

#include "glimmer/device/cuda/allocator.h"

namespace {

struct StandInGpu {
  bool claims_pools = false;
  bool has_pools = false;
  std::string calls;

  cudaError_t record(const char* call, bool works = true) {
    calls.append(call).append(works ? " " : "(refused) ");
    return works ? cudaSuccess : cudaErrorNotSupported;
  }
} gpu;

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker chooses these names.
extern "C" {
cudaError_t __wrap_cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int) {
  *value = attribute == cudaDevAttrMemoryPoolsSupported && gpu.claims_pools;
  return cudaSuccess;
}
cudaError_t __wrap_cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps*) {
  if (gpu.has_pools) *pool = reinterpret_cast<cudaMemPool_t>(&gpu);
  return gpu.record("create", gpu.has_pools);
}
cudaError_t __wrap_cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void*) { return cudaSuccess; }
cudaError_t __wrap_cudaMemPoolDestroy(cudaMemPool_t) { return gpu.record("destroy", gpu.has_pools); }
cudaError_t __wrap_cudaMemPoolTrimTo(cudaMemPool_t, size_t) { return gpu.record("trim", gpu.has_pools); }
cudaError_t __wrap_cudaMallocFromPoolAsync(void**, size_t, cudaMemPool_t, cudaStream_t) {
  return gpu.record("pool_malloc", gpu.has_pools);
}
cudaError_t __wrap_cudaFreeAsync(void*, cudaStream_t) { return gpu.record("pool_free", gpu.has_pools); }
cudaError_t __wrap_cudaMalloc(void**, size_t) { return gpu.record("malloc"); }
cudaError_t __wrap_cudaFree(void*) { return gpu.record("free"); }
cudaError_t __wrap_cudaStreamSynchronize(cudaStream_t) { return gpu.record("wait"); }
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace glimmer {
namespace {

std::string calls_of_one_buffer(StandInGpu kind, const char* setting = "") {
  gpu = std::move(kind);
  setenv("GLIMMER_CUDA_POOL", setting, 1);
  {
    const CudaAllocator allocator(0);
    void* memory = nullptr;
    EXPECT_EQ(allocator.allocate(&memory, 64, nullptr), cudaSuccess);
    allocator.release(memory, nullptr);
    EXPECT_EQ(allocator.trim(0), cudaSuccess);
  }
  return gpu.calls;
}

TEST(CudaAllocator, UsesAPoolAndNeverWaitsIfThereIsOne) {
  EXPECT_EQ(calls_of_one_buffer({true, true}), "create pool_malloc pool_free trim destroy ");
}

TEST(CudaAllocator, DoesWithoutAPoolAndWaitsBeforeFreeing) {
  EXPECT_EQ(calls_of_one_buffer({false, false}), "malloc wait free ");
  EXPECT_EQ(calls_of_one_buffer({true, false}), "create(refused) malloc wait free ");
  EXPECT_EQ(calls_of_one_buffer({true, true}, "off"), "malloc wait free ");
}

}  // namespace
}  // namespace glimmer
