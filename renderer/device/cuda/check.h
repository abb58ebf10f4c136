#pragma once

#include <cuda_runtime_api.h>

namespace glimmer {

/// Unless `status` is success, throws the kind of DeviceError that suits it. `action` completes "CUDA failed
/// while ...".
void check_cuda(cudaError_t status, const char* action);

}  // namespace glimmer
