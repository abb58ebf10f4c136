#pragma once

#include "glimmer/engine/instance_table.h"

namespace glimmer {

/// A box around the lowest point of what is shown, or an empty one. Unlike the bounds of the trees, it does
/// not depend on the edits that led to the scene. A geometry that is used several times counts by its own
/// box. What plays counts as it stands at rest, so that the ground does not bob.
Bounds lowest_point(const Scene& scene, const InstanceTable& instances);

}  // namespace glimmer
