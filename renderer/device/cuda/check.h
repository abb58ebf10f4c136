#pragma once

#include <cuda_runtime_api.h>

namespace glimmer {

/// Throws DeviceError unless `status` is success. `action` completes "CUDA failed while ...".
void check_cuda(cudaError_t status, const char* action);

}  // namespace glimmer
