#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/integrator/survey/stages.h"

namespace glimmer {

// The ptxas of CUDA 12.4 crashes when it limits this kernel's registers. That of 12.6 does not.
#if __CUDACC_VER_MAJOR__ == 12 && __CUDACC_VER_MINOR__ < 6
template <>
constexpr int resident_blocks<kernels::SurveyPixels>() {
  return 1;
}
#endif

GLIMMER_CUDA_KERNEL(kernels::SurveyPixels);
GLIMMER_CUDA_KERNEL(kernels::ProbePixels);
GLIMMER_CUDA_KERNEL(kernels::MaskPixels);

}  // namespace glimmer
