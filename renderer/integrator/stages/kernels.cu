// These are compiled with denormal numbers flushed to zero, which shortens every division and root.
#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/integrator/stages/shade_layered_paths.h"
#include "glimmer/integrator/stages/shade_paths.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(kernels::ShadePaths<false, Static>);
GLIMMER_CUDA_KERNEL(kernels::ShadePaths<true, Static>);
GLIMMER_CUDA_KERNEL(kernels::ShadePaths<false, StaticMeshes>);
GLIMMER_CUDA_KERNEL(kernels::ShadePaths<true, StaticMeshes>);
GLIMMER_CUDA_KERNEL(kernels::ShadePaths<true, Moving>);
GLIMMER_CUDA_KERNEL(kernels::ShadePlacedPaths);
GLIMMER_CUDA_KERNEL(kernels::ShadeLayeredPaths);

}  // namespace glimmer
