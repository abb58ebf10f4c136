#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/film/denoise/learned/convolution.h"
#include "glimmer/film/denoise/learned/features.h"
#include "glimmer/film/denoise/learned/pyramid.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(kernels::SumColumns);
GLIMMER_CUDA_KERNEL(kernels::SumSquares);
GLIMMER_CUDA_KERNEL(kernels::DescribePixels);
GLIMMER_CUDA_KERNEL(kernels::ConvolvePixels);
GLIMMER_CUDA_KERNEL(kernels::ConvolveTiles<4, 0, 1>);
GLIMMER_CUDA_KERNEL(kernels::ConvolveTiles<4, 1, 1>);
GLIMMER_CUDA_KERNEL(kernels::ConvolveTiles<6, 1, 1>);
GLIMMER_CUDA_KERNEL(kernels::ConvolveTiles<4, 1, 2>);
GLIMMER_CUDA_KERNEL(kernels::ConvolveTiles<6, 1, 2>);
GLIMMER_CUDA_KERNEL(kernels::StartPyramid);
GLIMMER_CUDA_KERNEL(kernels::ShrinkLevel);
GLIMMER_CUDA_KERNEL(kernels::FilterLevel);
GLIMMER_CUDA_KERNEL(kernels::FinishPyramid);

}  // namespace glimmer
