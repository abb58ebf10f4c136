#include "glimmer/accel/trace/trace.h"

#include "glimmer/accel/trace/trace_filtered.h"

namespace glimmer {

void trace(const Device& device, const BvhView& bvh, Query query, const RayBatch& batch) {
  if (bvh.variant == TraceVariant::Triangles) {
    detail::trace_variant<TraceVariant::Triangles>(device, bvh, query, batch, NoFilter{});
  } else {
    trace_filtered(device, bvh, query, batch, NoFilter{});
  }
}

}  // namespace glimmer
