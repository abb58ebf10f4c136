#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/device/mip_levels.h"
#include "glimmer/device/texel_packing.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(kernels::HalveLevel);
GLIMMER_CUDA_KERNEL(kernels::PackTexels);

}  // namespace glimmer
