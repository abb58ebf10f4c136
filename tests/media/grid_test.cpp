#include "fog_stage.h"
#include "glimmer/engine/grid_cells.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(Grids);

/// Painted face by face, so that the last to be painted wins.
std::vector<float> painted_faces(UVec3 size) {
  std::vector values(size_t{size.x} * size.y * size.z, 1.0f);
  for (const auto& [axis, value] : {std::pair(2, 0.3f), {1, 0.2f}, {0, 0.1f}}) {
    const int across = (axis + 1) % 3;
    const int up = (axis + 2) % 3;
    UVec3 cell;
    for (cell[across] = 0; cell[across] < size[across]; ++cell[across]) {
      for (cell[up] = 0; cell[up] < size[up]; ++cell[up]) {
        for (const uint32_t face : {0u, size[axis] - 1}) {
          cell[axis] = face;
          values[cell.x + size.x * (cell.y + size.y * cell.z)] = value;
        }
      }
    }
  }
  return values;
}

TEST_P(Grids, ADeclaredOneIsRightInEveryCell) {
  for (const UVec3 size : {UVec3(102), UVec3(1), UVec3(33, 7, 2), UVec3(3, 1, 129), UVec3(17, 8, 9)}) {
    const Cells cells =
        density_cells(device(), {DeclaredCells{size, FacedPattern{1.0f, {0.1f, 0.2f, 0.3f}}}});
    ASSERT_EQ(cells.size(), size);
    const std::vector<float> expected = painted_faces(size);
    uint32_t wrong = 0;
    for (uint32_t index = 0; index < expected.size(); ++index)
      wrong += cells.at(position_in(size, index)) != expected[index];
    EXPECT_EQ(wrong, 0u) << size.x << " x " << size.y << " x " << size.z;
  }
}

TEST_P(Grids, StoredCellsComeBackAsTheyWere) {
  const Grid grid = lumpy_grid();
  const Cells back = density_cells(device(), grid);
  for (uint32_t index = 0; index < 41 * 30 * 27; ++index) {
    const UVec3 cell = position_in(grid.size(), index);
    ASSERT_EQ(back.at(cell), std::get<Cells>(grid.density).at(cell));
  }
}

TEST_P(Grids, ACloudFillsMuchOfItsBoxAndIsNotCutOffByIt) {
  const UVec3 size(64, 40, 48);
  for (uint32_t seed = 0; seed < 4; ++seed) {
    const Cells cells = density_cells(device(), {DeclaredCells{size, CloudPattern{seed, 40}}});
    float total = 0.0f;
    float on_faces = 0.0f;
    for (uint32_t index = 0; index < size.x * size.y * size.z; ++index) {
      const UVec3 cell = position_in(size, index);
      total += cells.at(cell);
      if (any(equal(cell, UVec3(0))) || any(equal(cell + 1u, size))) on_faces += cells.at(cell);
    }
    EXPECT_EQ(cells.highest(), 1.0f);
    EXPECT_GT(total, 0.1f * size.x * size.y * size.z);
    EXPECT_EQ(on_faces, 0.0f);
  }
}

TEST(Cells, StoreOnlyTheBricksThatHoldSomething) {
  Cells cells(UVec3(1000));
  cells.set({999, 0, 500}, 2.0f);
  for (const float nothing : {0.0f, -1.0f, NAN, INFINITY}) cells.set({5, 5, 5}, nothing);
  EXPECT_EQ(cells.values().size(), 2 * CellLayout::kBrickCells);
  EXPECT_EQ(cells.at({999, 0, 500}), 2.0f);
  EXPECT_EQ(cells.at({5, 5, 5}), 0.0f);
  EXPECT_EQ(cells.highest(), 2.0f);
}

TEST(Cells, RefuseWhatCannotBe) {
  EXPECT_THROW(Cells(UVec3(4, 0, 4)), std::invalid_argument);
  EXPECT_THROW(Cells(UVec3(16384)), std::invalid_argument);
  EXPECT_THROW(Cells(UVec3(kNone)), std::invalid_argument);
  EXPECT_THROW(Cells(UVec3(4), 2), std::invalid_argument);
  EXPECT_THROW(Cells(UVec3(2), 1, std::vector<float>(7)), std::invalid_argument);
  EXPECT_THROW(Cells(UVec3(4)).set({0, 4, 0}, 1.0f), std::invalid_argument);

  const auto place = [](Grid grid) { return Geometry(std::make_shared<const Grid>(std::move(grid))); };
  EXPECT_THROW(place({Cells(UVec3(2), 3)}), std::invalid_argument);
  EXPECT_THROW(place({DeclaredCells{UVec3(1025)}}), std::invalid_argument);
  EXPECT_THROW(place({DeclaredCells{UVec3(2), FacedPattern{NAN}}}), std::invalid_argument);
  EXPECT_THROW(place({DeclaredCells{}, scaling({1, 0, 1})}), std::invalid_argument);
}

TEST(ColorRamp, BlendsBetweenItsStopsAndHoldsBeyondThem) {
  const ColorRamp ramp{3, {{{0.25f, kX, 0.0f}, {0.5f, kY, 1.0f}, {0.75f, kZ, 0.5f}}}};
  EXPECT_EQ(ramp.at(0.0f), (RampStop{0.0f, kX, 0.0f}));
  EXPECT_EQ(ramp.at(0.375f), (RampStop{0.375f, {0.5f, 0.5f, 0.0f}, 0.5f}));
  EXPECT_EQ(ramp.at(0.5f), (RampStop{0.5f, kY, 1.0f}));
  EXPECT_EQ(ramp.at(1.0f), (RampStop{1.0f, kZ, 0.5f}));
  EXPECT_EQ(ColorRamp().at(0.3f), RampStop{0.3f});
}

}  // namespace
}  // namespace glimmer::test
