#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/integrator/denoise/stages.h"
#include "glimmer/integrator/develop/light_meter.h"
#include "glimmer/integrator/develop/paint_view.h"
#include "glimmer/integrator/develop/resolve.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(kernels::EstimateLight);
GLIMMER_CUDA_KERNEL(kernels::EstimateBackdrop);
GLIMMER_CUDA_KERNEL(kernels::DimFireflies);
GLIMMER_CUDA_KERNEL(kernels::Reproject);
GLIMMER_CUDA_KERNEL(kernels::MeasureNoise);
GLIMMER_CUDA_KERNEL(kernels::FilterRound);
GLIMMER_CUDA_KERNEL(kernels::ResolveLight);
GLIMMER_CUDA_KERNEL(kernels::ResolveBackdrop);
GLIMMER_CUDA_KERNEL(kernels::PaintView);
GLIMMER_CUDA_KERNEL(kernels::MeterCells);
GLIMMER_CUDA_KERNEL(kernels::FindLight);
GLIMMER_CUDA_KERNEL(kernels::PresentFilm);

}  // namespace glimmer
