#pragma once

#include "common/glb_writer.h"

namespace glimmer::converters {

/// Merges the vertices that are alike in every attribute, and drops those that `corners` does not use.
void weld(Primitive& primitive);

}  // namespace glimmer::converters
