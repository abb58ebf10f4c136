#include "glimmer/device/cuda/launch.cuh"
#include "kernels.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(test::AddSplats);

}  // namespace glimmer
