#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/film/bloom.h"
#include "glimmer/film/denoise/reproject.h"
#include "glimmer/film/denoise/stages.h"
#include "glimmer/film/export_light.h"
#include "glimmer/film/light_meter.h"
#include "glimmer/film/noise_meter.h"
#include "glimmer/film/paint_view.h"
#include "glimmer/film/resolve.h"
#include "glimmer/film/upscale/upscale.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(kernels::FillGuides);
GLIMMER_CUDA_KERNEL(kernels::EstimateLight);
GLIMMER_CUDA_KERNEL(kernels::EstimateBackdrop);
GLIMMER_CUDA_KERNEL(kernels::DimFireflies);
GLIMMER_CUDA_KERNEL(kernels::Reproject);
GLIMMER_CUDA_KERNEL(kernels::EstimateVariance);
GLIMMER_CUDA_KERNEL(kernels::AtrousPass);
GLIMMER_CUDA_KERNEL(kernels::ResolveLight);
GLIMMER_CUDA_KERNEL(kernels::ResolveBackdrop);
GLIMMER_CUDA_KERNEL(kernels::PairLight);
GLIMMER_CUDA_KERNEL(kernels::FindGains);
GLIMMER_CUDA_KERNEL(kernels::WidenChanges);
GLIMMER_CUDA_KERNEL(kernels::Upscale);
GLIMMER_CUDA_KERNEL(kernels::PaintView);
GLIMMER_CUDA_KERNEL(kernels::MaskInstances);
GLIMMER_CUDA_KERNEL(kernels::MeterCells);
GLIMMER_CUDA_KERNEL(kernels::FindLight);
GLIMMER_CUDA_KERNEL(kernels::MeasureTileBrightness);
GLIMMER_CUDA_KERNEL(kernels::MeasureTileVariance);
GLIMMER_CUDA_KERNEL(kernels::GatherExcess);
GLIMMER_CUDA_KERNEL(kernels::ShrinkGlow);
GLIMMER_CUDA_KERNEL(kernels::WidenGlow);
GLIMMER_CUDA_KERNEL(kernels::PresentFilm);
GLIMMER_CUDA_KERNEL(kernels::ExportLight);

}  // namespace glimmer
