#include "glimmer/engine/projection.h"

#include <map>

#include "cubes.h"
#include "glimmer/engine/score_projector.h"
#include "support/devices.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(Projecting);

using Cell = std::array<int32_t, 3>;
using Totals = std::map<Cell, std::pair<uint64_t, double>>;

/// OpenCV's own way to undo its lens model: divide by the distortion, again and again.
glm::dvec3 direction_through(const PosedCamera& camera, glm::dvec2 pixel) {
  const glm::dvec2 seen = (pixel - glm::dvec2(camera.center)) / glm::dvec2(camera.focal);
  const glm::dvec3 k(camera.distortion.radial);
  const glm::dvec2 p(camera.distortion.tangential);
  glm::dvec2 at = seen;
  for (int step = 0; step < 30; ++step) {
    const double r2 = dot(at, at);
    const glm::dvec2 shift(2 * p.x * at.x * at.y + p.y * (r2 + 2 * at.x * at.x),
                           p.x * (r2 + 2 * at.y * at.y) + 2 * p.y * at.x * at.y);
    at = (seen - shift) / (1 + k.x * r2 + k.y * r2 * r2 + k.z * r2 * r2 * r2);
  }
  return glm::dmat3(camera.to_world.linear) * glm::dvec3(at.x, -at.y, -1.0);
}

/// Projects one pixel at a time. Those that are so near a cell's edge that rounding could decide become NaN.
void project_plainly(std::span<const Voxel> voxels, double cell_size, ScoreView& view, Totals& totals) {
  const auto cell_at = [&](double x, double y) -> std::optional<Cell> {
    const auto hit = first_crossing(voxels, glm::dvec3(view.camera.to_world.translation) / cell_size,
                                    direction_through(view.camera, {x, y}));
    return hit ? std::optional(Cell{hit->cell.x, hit->cell.y, hit->cell.z}) : std::nullopt;
  };
  for (uint32_t y = 0; y < view.scores.size.height; ++y) {
    for (uint32_t x = 0; x < view.scores.size.width; ++x) {
      float& score = view.scores.at(x, y);
      const std::optional<Cell> cell = cell_at(x + 0.5, y + 0.5);
      for (const auto& [right, down] :
           {std::pair{0.499, 0.499}, {0.499, 0.501}, {0.501, 0.499}, {0.501, 0.501}}) {
        if (cell_at(x + right, y + down) != cell) score = NAN;
      }
      if (!cell || std::isnan(score)) continue;
      ++totals[*cell].first;
      totals[*cell].second += score;
    }
  }
}

TEST_P(Projecting, EqualsAPlainReference) {
  constexpr float kCellSize = 0.08f;
  Random random(1);
  const std::vector<Voxel> voxels = scatter_voxels(random);
  Scene scene;
  scene.nodes.push_back({.name = "A group, so that nodes and instances are numbered apart"});
  const uint32_t node = add_voxels(scene, voxels, {}, scaling(Vec3(kCellSize)));
  ScoreProjector projector(device(), scene);
  Totals expected;
  for (uint32_t index = 0; index < 4; ++index) {
    const ImageSize size{21 + 20 * index, 17 + 10 * index};  // Each needs a larger table.
    ScoreView view{to_posed_camera({.eye = 3.5f * random_direction(random), .fov = 50.0f}, size),
                   Image<float>(size)};
    view.camera.focal.x *= 1.2f;
    view.camera.center += Vec2(2.5f, -1.25f);
    if (index % 2 == 1) {
      view.camera.distortion.radial = {-0.2f, 0.05f, 0.01f};
      view.camera.distortion.tangential = {0.01f, -0.02f};
    }
    for (float& score : view.scores.pixels)
      score = random.uniform() < 0.1f ? NAN : random.uniform(-5.0f, 50.0f);
    project_plainly(voxels, kCellSize, view, expected);
    projector.add(view);
    EXPECT_GT(projector.measure(view, 1), 0.0);
  }

  const std::vector<CellScore> cells = projector.cells();
  ASSERT_EQ(cells.size(), expected.size());
  EXPECT_GT(cells.size(), 1000u);
  auto found = cells.begin();
  for (const auto& [cell, total] : expected) {
    ASSERT_EQ(found->node, node);
    ASSERT_EQ(found->cell, IVec3(cell[0], cell[1], cell[2]));
    ASSERT_EQ(found->count, total.first);
    ASSERT_NEAR(found++->sum, total.second, 1e-9);
  }
}

TEST_P(Projecting, TenMillionRaysIntoOneVoxelKeepTheirSum) {
  Scene scene;
  add_voxels(scene, {Voxel{}});
  const ImageSize size{4000, 2500};
  ScoreView view{to_posed_camera({.eye = {0.5f, 0.5f, 2.0f}, .target = Vec3(0.5f), .fov = 20.0f}, size),
                 Image<float>(size)};
  Random random(2);
  long double expected = 0.0;
  for (float& score : view.scores.pixels) expected += score = random.uniform();
  ScoreProjector projector(device(), scene);
  projector.add(view);
  const std::vector<CellScore> cells = projector.cells();
  ASSERT_EQ(cells.size(), 1u);
  EXPECT_EQ(cells[0].count, 10'000'000u);
  EXPECT_NEAR(cells[0].sum / static_cast<double>(expected), 1.0, 1e-12);
}

/// On a GPU the map has 42 million voxels.
TEST_P(Projecting, FindsEachCellOfALargeMap) {
  const int32_t side = device().is_cuda() ? 6501 : 1203;
  const auto height = [](int32_t x, int32_t y) { return static_cast<int32_t>(hash(x, y) % 5); };
  std::vector<Voxel> ground = fill_cells({-100, 0, 0}, {side - 100, side, 1});
  for (Voxel& voxel : ground) voxel.corner.z = static_cast<int16_t>(height(voxel.corner.x, voxel.corner.y));
  Scene scene;
  add_voxels(scene, std::move(ground));

  // From above, with a pixel for the middle cell of each three by three.
  const auto pixels = static_cast<uint32_t>(side / 3);
  ScoreView view{{.to_world = translation({-100, side, 9}), .focal = Vec2(1.0f / 3.0f), .orthographic = true},
                 Image<float>({pixels, pixels})};
  for (size_t index = 0; index < view.scores.pixels.size(); ++index)
    view.scores.pixels[index] = static_cast<float>(index);
  ScoreProjector projector(device(), scene);
  projector.add(view);
  projector.add(view);

  const std::vector<CellScore> cells = projector.cells();
  ASSERT_EQ(cells.size(), view.scores.pixels.size());
  for (const auto& [node, cell, count, sum] : cells) {
    ASSERT_EQ(cell.z, height(cell.x, cell.y));
    ASSERT_EQ(count, 2u);
    ASSERT_EQ(sum, 2.0 * view.scores.at((cell.x + 100) / 3, (side - 1 - cell.y) / 3));
  }
}

TEST_P(Projecting, OtherGeometryOnlyBlocksRays) {
  Scene scene = scene_of(make_quad({-5, 0, 2}, {10, 0, 0}, {0, 20, 0}));
  EXPECT_THROW(ScoreProjector(device(), scene), std::invalid_argument);
  add_voxels(scene, fill_cells({-4, -4, 0}, {4, 4, 1}));
  ScoreProjector projector(device(), scene);
  projector.add({{.to_world = translation({-4, 4, 9}), .orthographic = true}, Image<float>({8, 8}, 1.0f)});
  ASSERT_EQ(projector.cells().size(), 32u);
  EXPECT_EQ(projector.cells().front().cell, IVec3(0, -4, 0));
}

TEST_P(Projecting, TheScenesCameraCastsTheRaysOfItsPicture) {
  Scene scene;
  const std::vector<Voxel> block{{{0, 0, 0}, 8}};
  add_voxels(scene, block);
  for (const bool odd : {false, true}) {
    const Projection picture{{.eye = {100, 150, 400},
                              .target = {128, 128, 256},
                              .mirrored = odd,
                              .orthographic = odd,
                              .shift = {0.1f, -0.2f}},
                             {30, 20}};
    ScoreView view{to_posed_camera(picture.camera, picture.size), Image<float>(picture.size, NAN)};
    view.scores.at(4, 3) = 1.0f;
    ScoreProjector projector(device(), scene);
    projector.add(view);
    const Ray ray = picture.ray({4.5f, 3.5f});
    EXPECT_EQ(projector.cells().at(0).cell, first_crossing(block, ray.origin, ray.direction).value().cell);
  }
}

}  // namespace
}  // namespace glimmer::test
