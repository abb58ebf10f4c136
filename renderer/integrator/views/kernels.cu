#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/integrator/views/stages.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(kernels::AimThroughCenters);
GLIMMER_CUDA_KERNEL(kernels::MeasureVolumesAlongRays);
GLIMMER_CUDA_KERNEL(kernels::DescribeCenters);
GLIMMER_CUDA_KERNEL(kernels::AimSamples);
GLIMMER_CUDA_KERNEL(kernels::TallyMatte);

}  // namespace glimmer
