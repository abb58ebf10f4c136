#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/integrator/media/grid_kernels.h"
#include "glimmer/integrator/media/record_volumes.h"
#include "glimmer/integrator/media/stages.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(kernels::FillCells<FacedField>);
GLIMMER_CUDA_KERNEL(kernels::FillCells<CloudField>);
GLIMMER_CUDA_KERNEL(kernels::FindMajorants);
GLIMMER_CUDA_KERNEL(kernels::TrackPaths);
GLIMMER_CUDA_KERNEL(kernels::ScatterPaths);
GLIMMER_CUDA_KERNEL(kernels::DimShadowRays);
GLIMMER_CUDA_KERNEL(kernels::RecordVolumes);
GLIMMER_CUDA_KERNEL(kernels::MeasureVolumes);

}  // namespace glimmer
