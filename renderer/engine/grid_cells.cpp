#include "glimmer/engine/grid_cells.h"

#include "glimmer/integrator/media/device_grid.h"

namespace glimmer {

Cells density_cells(const Device& device, const Grid& grid) {
  return DeviceGrid(device, grid).download_density();
}

}  // namespace glimmer
