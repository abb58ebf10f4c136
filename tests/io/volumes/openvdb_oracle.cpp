#include <fstream>
#include <type_traits>

#include <boost/mpl/aux_/static_cast.hpp>

// Boost 1.74 forms an enum's neighbours even where they are out of range, which Clang refuses. Nothing uses
// them.
#undef BOOST_MPL_AUX_STATIC_CAST
#define BOOST_MPL_AUX_STATIC_CAST(T, value) static_cast<T>(std::is_enum_v<T> ? 0 : (value))

#include <openvdb/io/Stream.h>
#include <openvdb/openvdb.h>

#include "vdb_oracles.h"

namespace glimmer::test {
namespace {

template <class Grid>
openvdb::GridBase::Ptr filled_grid(const VdbGrid& plan) {
  const typename Grid::Ptr grid = Grid::create(plan.background);
  for (const auto& [corner, side, value, active] : plan.cubes)
    grid->tree().sparseFill(openvdb::CoordBBox::createCube(openvdb::Coord(corner.data()), side), value,
                            active);
  return grid;
}

openvdb::GridBase::Ptr make_grid(const VdbGrid& plan) {
  if (plan.values == VdbValues::Vector) return openvdb::GridBase::createGrid("Tree_vec3s_5_4_3");
  return plan.values == VdbValues::Double ? filled_grid<openvdb::DoubleGrid>(plan)
                                          : filled_grid<openvdb::FloatGrid>(plan);
}

}  // namespace

void write_openvdb(const std::string& path, const std::vector<VdbGrid>& grids, unsigned compression,
                   bool as_stream) {
  openvdb::initialize();
  openvdb::GridCPtrVec made;
  for (const VdbGrid& plan : grids) {
    const openvdb::GridBase::Ptr grid = plan.shares_first_tree
                                            ? std::const_pointer_cast<openvdb::GridBase>(made[0])->copyGrid()
                                            : make_grid(plan);
    grid->setName(plan.name);
    grid->setTransform(openvdb::math::Transform::createLinearTransform(openvdb::Mat4d(plan.to_world.data())));
    grid->setSaveFloatAsHalf(plan.values == VdbValues::Half);
    if (plan.is_level_set) grid->setGridClass(openvdb::GRID_LEVEL_SET);
    made.push_back(grid);
  }
  if (as_stream) {
    std::ofstream stream(path, std::ios::binary);
    openvdb::io::Stream(stream).write(made);
  } else {
    openvdb::io::File file(path);
    file.setCompression(compression);
    file.write(made);
  }
}

VdbSampler sample_openvdb(const std::string& path, const std::string& name) {
  openvdb::initialize();
  openvdb::io::File file(path);
  file.open(false);
  return
      [grid = openvdb::gridPtrCast<openvdb::FloatGrid>(file.readGrid(name))](double x, double y, double z) {
        return grid->tree().getValue(grid->transform().worldToIndexCellCentered({x, y, z}));
      };
}

}  // namespace glimmer::test
