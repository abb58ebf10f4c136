#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/integrator/guiding/fit_cells.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(kernels::NoteDirectLight);
GLIMMER_CUDA_KERNEL(kernels::TrainCells);
GLIMMER_CUDA_KERNEL(kernels::InheritSums);
GLIMMER_CUDA_KERNEL(kernels::FadeSums);
GLIMMER_CUDA_KERNEL(kernels::EstimateCells);
GLIMMER_CUDA_KERNEL(kernels::FitDirections);
GLIMMER_CUDA_KERNEL(kernels::FitCells);

}  // namespace glimmer
