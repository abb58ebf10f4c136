// The tracing stage: rays in, hits out.
#pragma once

#include "glimmer/accel/bvh_view.h"
#include "glimmer/accel/hit.h"

namespace glimmer {

/// Traces with all geometry opaque. For cut-outs, see trace_filtered.h.
void trace(const Device& device, const BvhView& bvh, Query query, const RayBatch& batch);

}  // namespace glimmer
