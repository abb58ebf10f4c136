#pragma once

#include "glimmer/accel/bvh/bvh_view.h"
#include "glimmer/accel/tracer.h"

namespace glimmer {

/// As Tracer::trace and Tracer::count_tests.
void trace_bvh(const Device& device, const BvhView& bvh, Query query, const RayBatch& batch,
               const HitFilter* filter);
void count_bvh_tests(const Device& device, const BvhView& bvh, const RayBatch& batch, const HitFilter& filter,
                     uint32_t* tests);

/// kernels.cu compiles those that are used.
template <Query Kind, TraceVariant Variant, class Filter>
void trace_on_cuda(const CudaQueue& queue, const BvhView& bvh, const RayBatch& batch, const Filter& filter);

}  // namespace glimmer
