#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/engine/device_scene/deform_vertices.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(kernels::DeformVertices);

}  // namespace glimmer
