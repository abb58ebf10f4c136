#include "glimmer/integrator/media/device_grid.h"

#include "glimmer/device/launch.h"
#include "glimmer/integrator/media/grid_kernels.h"
#include "glimmer/scene/stored_cells.h"

namespace glimmer {
namespace {

FacedField field_of(const FacedPattern& pattern, UVec3 size) { return {pattern, size}; }
CloudField field_of(const CloudPattern& pattern, UVec3 size) { return {pattern, size}; }

}  // namespace

DeviceGrid::DeviceGrid(const Device& device, const Grid& grid)
    : density_(std::visit([&](const auto& cells) { return place(device, cells); }, grid.density)),
      majorants_(device, density_.slots.size()),
      view_(device, 1) {
  if (grid.albedo) albedo_ = place(device, *grid.albedo);
  if (grid.emission) emission_ = place(device, *grid.emission);
  launch(device, majorants_.size(), kernels::FindMajorants{density_.view(), majorants_.span()});
  view_.set(0, {density_.view(), majorants_.data(), grid.highest(),
                scaling(Vec3(grid.size())) * inverse(grid.placement), albedo_.view(), emission_.view()});
}

DeviceGrid::DeviceCells DeviceGrid::place(const Device& device, const Cells& cells) {
  return {cells.layout(), {device, cells.slots()}, {device, cells.values()}};
}

DeviceGrid::DeviceCells DeviceGrid::place(const Device& device, const DeclaredCells& cells) {
  const CellLayout layout{cells.size};
  DeviceCells filled{
      layout,
      {device, layout.brick_count()},
      zeroed_buffer<float>(device, (size_t{layout.brick_count()} + 1) * CellLayout::kBrickCells)};
  const auto fill = [&](const auto& pattern) {
    auto field = field_of(pattern, cells.size);
    launch(device, size_t{cells.size.x} * cells.size.y * cells.size.z,
           kernels::FillCells<decltype(field)>{field, layout, filled.slots.span(), filled.values.span()});
  };
  std::visit(fill, cells.pattern);
  return filled;
}

Cells DeviceGrid::download_density() const {
  const std::vector<uint32_t> slots = density_.slots.download();
  const std::vector<float> values = density_.values.download();
  const CellsView stored{density_.layout, slots.data(), values.data()};
  Cells cells(stored.layout.size);
  for_each_stored_cell(stored.layout, slots, [&](UVec3 cell) { cells.set(cell, stored.at(cell)); });
  return cells;
}

}  // namespace glimmer
