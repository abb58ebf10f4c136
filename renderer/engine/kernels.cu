#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/engine/deform_vertices.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(kernels::DeformVertices);

}  // namespace glimmer
