#include "glimmer/device/cuda/check.h"

#include <fmt/core.h>

#include "glimmer/device/device.h"

namespace glimmer {

void check_cuda(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Clears it, or the next launch would be blamed.
  throw DeviceError(fmt::format("CUDA failed while {}: {}", action, cudaGetErrorString(status)));
}

}  // namespace glimmer
