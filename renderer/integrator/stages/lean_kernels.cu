// This one is apart from the other lean kernels because it flushes denormals, as its full copy does.
#define GLIMMER_LEAN_KERNELS

#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/integrator/stages/shade_layered_paths.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(Lean<kernels::ShadeLayeredPaths>);

}  // namespace glimmer
