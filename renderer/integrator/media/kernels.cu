#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/integrator/media/grid_kernels.h"
#include "glimmer/integrator/media/stages.h"
#include "glimmer/integrator/media/veil.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(kernels::FillCells<FacedField>);
GLIMMER_CUDA_KERNEL(kernels::FillCells<CloudField>);
GLIMMER_CUDA_KERNEL(kernels::FindMajorants);
GLIMMER_CUDA_KERNEL(kernels::TrackPaths);
GLIMMER_CUDA_KERNEL(kernels::ScatterPaths);
GLIMMER_CUDA_KERNEL(kernels::DimShadowRays);
GLIMMER_CUDA_KERNEL(kernels::GlimpseMedia);
GLIMMER_CUDA_KERNEL(kernels::VeilSurvey);
GLIMMER_CUDA_KERNEL(kernels::VeilProbes);

}  // namespace glimmer
