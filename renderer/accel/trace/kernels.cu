#include "glimmer/accel/trace/trace_kernel.cuh"

namespace glimmer {

GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::Triangles, NoFilter);
GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::Primitives, NoFilter);
GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::Instances, NoFilter);
GLIMMER_CUDA_TRACE_KERNELS(TraceVariant::General, NoFilter);

}  // namespace glimmer
