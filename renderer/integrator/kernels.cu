#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/integrator/adaptive/adaptive_sampler.h"
#include "glimmer/integrator/projection/stages.h"
#include "glimmer/integrator/ray_query.h"
#include "glimmer/integrator/stages/direct_light.h"
#include "glimmer/integrator/stages/finish_paths.h"
#include "glimmer/integrator/stages/meet_backdrop.h"
#include "glimmer/integrator/stages/record_surfaces.h"
#include "glimmer/integrator/stages/shade_splats.h"
#include "glimmer/integrator/stages/sort_light.h"
#include "glimmer/integrator/stages/stamp_rays.h"
#include "glimmer/integrator/stages/start_paths.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(kernels::StartPaths);
GLIMMER_CUDA_KERNEL(kernels::StartStackedPaths);
GLIMMER_CUDA_KERNEL(kernels::StampTimes<PathTag>);
GLIMMER_CUDA_KERNEL(kernels::StampTimes<PendingLight>);
GLIMMER_CUDA_KERNEL(kernels::StampTypes);
GLIMMER_CUDA_KERNEL(kernels::RecordSurfaces);
GLIMMER_CUDA_KERNEL(kernels::EndRecordedPaths);
GLIMMER_CUDA_KERNEL(kernels::MeetBackdrop);
GLIMMER_CUDA_KERNEL(kernels::QueueSplatRays);
GLIMMER_CUDA_KERNEL(kernels::ShadeSplats);
GLIMMER_CUDA_KERNEL(kernels::AddSplatLight);
GLIMMER_CUDA_KERNEL(kernels::AddDirectLight);
GLIMMER_CUDA_KERNEL(kernels::CrossPanes);
GLIMMER_CUDA_KERNEL(kernels::SortLight);
GLIMMER_CUDA_KERNEL(kernels::FinishLightParts);
GLIMMER_CUDA_KERNEL(kernels::FinishPaths);
GLIMMER_CUDA_KERNEL(kernels::ReweighPixels);
GLIMMER_CUDA_KERNEL(kernels::FinishGuides);
GLIMMER_CUDA_KERNEL(kernels::FinishSurfaces);
GLIMMER_CUDA_KERNEL(kernels::FinishCenters);
GLIMMER_CUDA_KERNEL(kernels::DescribeHits);
GLIMMER_CUDA_KERNEL(kernels::PackRays);
GLIMMER_CUDA_KERNEL(kernels::ExportHits);
GLIMMER_CUDA_KERNEL(kernels::ExportSurfaces);
GLIMMER_CUDA_KERNEL(kernels::AimThroughPixels);
GLIMMER_CUDA_KERNEL(kernels::TallyHits);
GLIMMER_CUDA_KERNEL(kernels::MoveTotals);

}  // namespace glimmer
