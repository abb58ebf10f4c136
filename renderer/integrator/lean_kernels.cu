// Second copies of the kernels that can read placed textures, bump and rounded edges, for scenes that have
// none.
#define GLIMMER_LEAN_KERNELS

#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/integrator/light_paths/gather_photons.h"
#include "glimmer/integrator/light_paths/trace_photons.h"
#include "glimmer/integrator/media/stages.h"
#include "glimmer/integrator/stages/direct_light.h"
#include "glimmer/integrator/stages/meet_backdrop.h"
#include "glimmer/integrator/stages/record_surfaces.h"
#include "glimmer/integrator/views/stages.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(Lean<kernels::RecordSurfaces>);
GLIMMER_CUDA_KERNEL(Lean<kernels::DescribeCenters>);
GLIMMER_CUDA_KERNEL(Lean<kernels::MeetBackdrop>);
GLIMMER_CUDA_KERNEL(Lean<kernels::ScatterPaths>);
GLIMMER_CUDA_KERNEL(Lean<kernels::CrossPanes>);
GLIMMER_CUDA_KERNEL(Lean<kernels::StartPhotons>);
GLIMMER_CUDA_KERNEL(Lean<kernels::ScatterPhotons>);
GLIMMER_CUDA_KERNEL(Lean<kernels::GatherAtSurfaces>);

}  // namespace glimmer
