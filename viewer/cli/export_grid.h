#pragma once

#include <filesystem>

#include "glimmer/device/open_device.h"
#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// Writes one of the grids that a scene shows as NRRD. `choice` is a node's name or a number from 0, and may
/// be empty if there is only one. The device is opened only to fill a declared grid.
void export_grid(const std::filesystem::path& path, const Scene& scene, const std::string& choice,
                 const DeviceChoice& device);

}  // namespace glimmer::viewer
