#include "glimmer/accel/bvh/trace/trace_alone.h"
#include "glimmer/accel/bvh/trace/trace_kernel.cuh"
#include "glimmer/accel/hit_filter.h"
#include "glimmer/device/cuda/launch.cuh"

namespace glimmer {

GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::Triangles, NoFilter);
GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::Primitives, NoFilter);
GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::Instances, NoFilter);
GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::General, NoFilter);
GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::Primitives, CutoutFilter);
GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::Primitives, PlainHitFilter);
GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::Instances, PlainHitFilter);
GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::General, PlainHitFilter);
GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::Primitives, HitFilter);
GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::Instances, HitFilter);
GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::General, HitFilter);
GLIMMER_CUDA_KERNEL(kernels::CountTests<HitFilter>);

}  // namespace glimmer
