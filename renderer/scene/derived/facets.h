#pragma once

#include "glimmer/scene/derived/derivation.h"

namespace glimmer {

/// Gives smooth normals to each faceted mesh whose material rounds its edges. The fillet between two facets
/// of a bore is too narrow to see, so they would otherwise stay the only hard edges of the part.
void smooth_facets(Scene& scene, DerivationCache& cache);

}  // namespace glimmer
