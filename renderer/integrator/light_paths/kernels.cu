#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/integrator/light_paths/gather_photons.h"
#include "glimmer/integrator/light_paths/trace_photons.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(kernels::StartPhotons);
GLIMMER_CUDA_KERNEL(kernels::PowerPhotons);
GLIMMER_CUDA_KERNEL(kernels::ScatterPhotons);
GLIMMER_CUDA_KERNEL(kernels::StopPhotons);
GLIMMER_CUDA_KERNEL(kernels::KeyPhotons);
GLIMMER_CUDA_KERNEL(kernels::FindBuckets);
GLIMMER_CUDA_KERNEL(kernels::GatherAtSurfaces);
GLIMMER_CUDA_KERNEL(kernels::GatherInMedia);
GLIMMER_CUDA_KERNEL(kernels::TallySamples);

}  // namespace glimmer
