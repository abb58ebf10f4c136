#pragma once

#include <cuda_runtime_api.h>

namespace glimmer {

/// Unless `status`, from loading a kernel on this GPU, is success: throws DeviceError with the cause and the
/// remedy.
void check_kernel_image(cudaError_t status, const cudaDeviceProp& gpu);

}  // namespace glimmer
