#pragma once

#include "glimmer/device/device.h"
#include "glimmer/scene/grid.h"

namespace glimmer {

/// The grid's density as `device` holds it. Declared cells are filled there, and read back.
Cells density_cells(const Device& device, const Grid& grid);

}  // namespace glimmer
