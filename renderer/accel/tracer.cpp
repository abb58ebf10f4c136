#include "glimmer/accel/tracer.h"

#include <cstdlib>
#include <string_view>

#include "glimmer/accel/bvh/bvh_tracer.h"
#include "glimmer/accel/embree/embree_tracer.h"

namespace glimmer {

TracerKind available_tracer(const Device& device, TracerKind preferred) {
  if (const char* text = std::getenv("GLIMMER_TRACER"); text && *text != '\0') {
    const std::string_view name = text;
    if (name != "bvh" && name != "embree") throw DeviceError("GLIMMER_TRACER must be bvh or embree");
    preferred = name == "bvh" ? TracerKind::Bvh : TracerKind::Embree;
  }
  if constexpr (!GLIMMER_HAS_EMBREE) return TracerKind::Bvh;
  return device.is_cuda() ? TracerKind::Bvh : preferred;
}

std::unique_ptr<Tracer> make_tracer(const Device& device, TracerKind kind) {
  if constexpr (GLIMMER_HAS_EMBREE) {
    if (kind == TracerKind::Embree) return make_embree_tracer(device);
  }
  return std::make_unique<BvhTracer>(device);
}

}  // namespace glimmer
