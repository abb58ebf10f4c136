#include "glimmer/accel/trace/trace_kernel.cuh"
#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/integrator/hit_filter.h"
#include "glimmer/integrator/projection/stages.h"
#include "glimmer/integrator/ray_query.h"
#include "glimmer/integrator/stages/add_direct_light.h"
#include "glimmer/integrator/stages/cross_panes.h"
#include "glimmer/integrator/stages/finish_paths.h"
#include "glimmer/integrator/stages/meet_backdrop.h"
#include "glimmer/integrator/stages/stamp_times.h"
#include "glimmer/integrator/stages/start_paths.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(kernels::StartPaths);
GLIMMER_CUDA_KERNEL(kernels::StampTimes<PathTag>);
GLIMMER_CUDA_KERNEL(kernels::StampTimes<PendingLight>);
GLIMMER_CUDA_KERNEL(kernels::MeetBackdrop);
GLIMMER_CUDA_KERNEL(kernels::AddDirectLight);
GLIMMER_CUDA_KERNEL(kernels::CrossPanes);
GLIMMER_CUDA_KERNEL(kernels::FinishPaths);
GLIMMER_CUDA_KERNEL(kernels::FinishBackdrop);
GLIMMER_CUDA_KERNEL(kernels::DescribeHits);
GLIMMER_CUDA_KERNEL(kernels::AimThroughPixels);
GLIMMER_CUDA_KERNEL(kernels::TallyHits);
GLIMMER_CUDA_KERNEL(kernels::MoveTotals);

GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::Primitives, HitFilter);
GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::Instances, HitFilter);
GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::General, HitFilter);

}  // namespace glimmer
