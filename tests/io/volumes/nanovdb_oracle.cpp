#include <fstream>

#define NANOVDB_USE_BLOSC
#define NANOVDB_USE_ZIP
#include <nanovdb/util/GridBuilder.h>
#include <nanovdb/util/IO.h>

#include "vdb_oracles.h"

namespace glimmer::test {
namespace {

nanovdb::Map to_map(const std::array<double, 16>& columns) {
  std::array<std::array<double, 4>, 4> matrix{};
  for (size_t index = 0; index < columns.size(); ++index) matrix[index / 4][index % 4] = columns[index];
  nanovdb::Map map{};
  map.set(matrix, matrix, 1.0);  // Nothing here uses the inverse.
  return map;
}

template <class Value, class Stored = Value>
nanovdb::GridHandle<> make_handle(const VdbGrid& plan) {
  nanovdb::GridBuilder<Value, Stored> builder(plan.background);
  builder.setGridClass(plan.is_level_set ? nanovdb::GridClass::LevelSet : nanovdb::GridClass::Unknown);
  for (const CellCube& cube : plan.cubes) {
    auto accessor = builder.getAccessor();
    const nanovdb::Coord corner(cube.corner[0], cube.corner[1], cube.corner[2]);
    const nanovdb::CoordBBox box(corner, corner.offsetBy(cube.side - 1));
    for (auto cell = box.begin(); cell; ++cell) accessor.setValue(*cell, cube.value);
  }
  return builder.getHandle(to_map(plan.to_world), plan.name, nanovdb::AbsDiff(0.001f));
}

nanovdb::GridHandle<> to_handle(const VdbGrid& plan) {
  switch (plan.values) {
    case VdbValues::Double:
      return make_handle<double>(plan);
    case VdbValues::Fp4:
      return make_handle<float, nanovdb::Fp4>(plan);
    case VdbValues::Fp8:
      return make_handle<float, nanovdb::Fp8>(plan);
    case VdbValues::Fp16:
      return make_handle<float, nanovdb::Fp16>(plan);
    case VdbValues::FpN:
      return make_handle<float, nanovdb::FpN>(plan);
    default:
      return make_handle<float>(plan);
  }
}

}  // namespace

void write_nanovdb(const std::string& path, const std::vector<VdbGrid>& grids, int codec) {
  std::ofstream stream(path, std::ios::binary);
  for (const VdbGrid& plan : grids)
    nanovdb::io::writeGrid(stream, to_handle(plan), static_cast<nanovdb::io::Codec>(codec));
}

VdbSampler sample_nanovdb(const std::string& path, const std::string& name) {
  const auto handle = std::make_shared<nanovdb::GridHandle<>>(nanovdb::io::readGrid(path, name));
  return [handle](double x, double y, double z) {
    const nanovdb::FloatGrid& grid = *handle->grid<float>();
    return grid.tree().getValue((grid.worldToIndex(nanovdb::Vec3d(x, y, z)) + nanovdb::Vec3d(0.5)).floor());
  };
}

}  // namespace glimmer::test
