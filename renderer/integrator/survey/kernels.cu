#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/integrator/survey/stages.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(kernels::SurveyPixels);
GLIMMER_CUDA_KERNEL(kernels::ProbePixels);
GLIMMER_CUDA_KERNEL(kernels::MaskPixels);

}  // namespace glimmer
