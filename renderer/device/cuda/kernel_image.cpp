#include "glimmer/device/cuda/kernel_image.h"

#include <fmt/format.h>

#include "glimmer/device/cuda/check.h"
#include "glimmer/device/device.h"

namespace glimmer {

void check_kernel_image(cudaError_t status, const cudaDeviceProp& gpu) {
  const auto missing_code = [&](const char* detail) {
    cudaGetLastError();
    return DeviceError(
        fmt::format("this build has no code for the {} (compute capability {}.{}){}; build "
                    "with CMAKE_CUDA_ARCHITECTURES={}{}",
                    gpu.name, gpu.major, gpu.minor, detail, gpu.major, gpu.minor));
  };
  switch (status) {
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorInvalidDeviceFunction:
    case cudaErrorInvalidKernelImage:
      throw missing_code("");
    case cudaErrorUnsupportedPtxVersion:
      throw missing_code(", and the NVIDIA driver is too old to compile it");
    case cudaErrorInvalidPtx:
    case cudaErrorJitCompilerNotFound:
    case cudaErrorJitCompilationDisabled:
      throw missing_code(", and the NVIDIA driver could not compile it");
    default:
      check_cuda(status, "loading the kernels");
  }
}

}  // namespace glimmer
