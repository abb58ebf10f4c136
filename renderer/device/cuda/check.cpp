#include "glimmer/device/cuda/check.h"

#include <fmt/format.h>

#include "glimmer/device/device.h"

namespace glimmer {

void check_cuda(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Clears it, or the next launch would be blamed.
  const std::string message = fmt::format("CUDA failed while {}: {}", action, cudaGetErrorString(status));
  if (status == cudaErrorMemoryAllocation) {
    // Even a launch can run out. The caller will free memory, which no other queue may then be reading.
    if (cudaDeviceSynchronize() != cudaSuccess) cudaGetLastError();
    throw OutOfDeviceMemory(message);
  }
  if (status == cudaErrorInvalidValue) throw DeviceError(message);  // Such as a texture that is too wide.
  throw DeviceFailure(message);
}

}  // namespace glimmer
