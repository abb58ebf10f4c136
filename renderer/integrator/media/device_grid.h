#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/scene/grid.h"
#include "glimmer/shading/media/grid_view.h"

namespace glimmer {

/// A Grid's arrays on the device. Nothing in them depends on a material.
class DeviceGrid {
 public:
  DeviceGrid(const Device& device, const Grid& grid);

  /// In device memory.
  const GridView* view() const { return view_.data(); }

  Cells download_density() const;

 private:
  struct DeviceCells {
    CellLayout layout;
    Buffer<uint32_t> slots;
    Buffer<float> values;

    CellsView view() const { return {layout, slots.data(), values.data()}; }
  };

  static DeviceCells place(const Device& device, const Cells& cells);
  static DeviceCells place(const Device& device, const DeclaredCells& cells);

  DeviceCells density_;
  DeviceCells albedo_;
  DeviceCells emission_;
  Buffer<float> majorants_;
  Buffer<GridView> view_;
};

}  // namespace glimmer
