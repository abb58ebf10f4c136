#pragma once

#include "glimmer/engine/device_scene/device_scene.h"

namespace glimmer {

/// The share of all directions in which a camera at this point would see a surface. A curved backdrop does
/// not count.
float measure_enclosure(const Device& device, const DeviceScene& scene, Vec3 point);

}  // namespace glimmer
