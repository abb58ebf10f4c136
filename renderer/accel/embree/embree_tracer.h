#pragma once

#include "glimmer/accel/tracer.h"

namespace glimmer {

/// Traces on the CPU with Intel's Embree, which chooses its vector instructions at run time. It takes
/// triangles, shapes and instances that stand still.
std::unique_ptr<Tracer> make_embree_tracer(const Device& device);

}  // namespace glimmer
