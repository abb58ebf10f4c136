#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "glimmer/device/cuda/algorithms.h"

namespace glimmer {
namespace {

__global__ void do_nothing() {}
__global__ void trap() { __trap(); }

constexpr size_t aligned(size_t bytes) { return (bytes + 255) / 256 * 256; }

template <class T>
cudaError_t copy_back(cub::DoubleBuffer<T>& sorted, std::span<T> destination, cudaStream_t stream) {
  if (sorted.Current() == destination.data()) return cudaSuccess;
  return cudaMemcpyAsync(destination.data(), sorted.Current(), destination.size_bytes(),
                         cudaMemcpyDeviceToDevice, stream);
}

}  // namespace

cudaError_t cub_sort_by_key(CubScratch& scratch, std::span<uint64_t> keys, std::span<uint32_t> values,
                            int key_bits, cudaStream_t stream) {
  const auto count = static_cast<uint32_t>(keys.size());
  const size_t spare_bytes = aligned(keys.size_bytes()) + aligned(values.size_bytes());
  cub::DoubleBuffer<uint64_t> key_pair(keys.data(), nullptr);
  cub::DoubleBuffer<uint32_t> value_pair(values.data(), nullptr);
  const auto sort = [&](void* memory, size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(memory, bytes, key_pair, value_pair, count, 0, key_bits, stream);
  };
  if (!scratch.memory) {
    const cudaError_t status = sort(nullptr, scratch.bytes);
    scratch.bytes += spare_bytes;
    return status;
  }

  auto* memory = static_cast<char*>(scratch.memory);
  key_pair.d_buffers[1] = reinterpret_cast<uint64_t*>(memory);
  value_pair.d_buffers[1] = reinterpret_cast<uint32_t*>(memory + aligned(keys.size_bytes()));
  size_t remaining = scratch.bytes - spare_bytes;
  cudaError_t status = sort(memory + spare_bytes, remaining);
  if (status == cudaSuccess) status = copy_back(key_pair, keys, stream);
  if (status == cudaSuccess) status = copy_back(value_pair, values, stream);
  return status;
}

cudaError_t cub_exclusive_scan(CubScratch& scratch, std::span<uint32_t> values, cudaStream_t stream) {
  return cub::DeviceScan::ExclusiveSum(scratch.memory, scratch.bytes, values.data(), values.data(),
                                       static_cast<uint32_t>(values.size()), stream);
}

cudaError_t probe_kernel_image() {
  cudaFuncAttributes attributes{};
  return cudaFuncGetAttributes(&attributes, do_nothing);
}

void launch_trap(cudaStream_t stream) { trap<<<1, 1, 0, stream>>>(); }

}  // namespace glimmer
