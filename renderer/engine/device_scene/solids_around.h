#pragma once

#include "glimmer/engine/device_scene/instance_table.h"
#include "glimmer/shading/interior.h"

namespace glimmer {

/// The solids that hold a point, for the paths of a camera under water or in glass. Water may also be only a
/// wide surface overhead.
Interior solids_around(const Scene& scene, const InstanceTable& instances, const Bounds& scene_bounds,
                       Vec3 point);

}  // namespace glimmer
