#include "cubes.h"
#include "glimmer/engine/ray_tracer.h"
#include "support/devices.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(VoxelHits);

Scene voxel_scene(std::vector<Voxel> voxels, const Transform& transform = {}) {
  Scene scene;
  add_voxels(scene, std::move(voxels), {}, transform);
  return scene;
}

void expect_brute_force(const Device& device, const std::vector<Voxel>& voxels,
                        const std::vector<Ray>& rays) {
  const Scene scene = voxel_scene(voxels);
  RayTracer tracer(device, scene);
  const std::vector<RayHit> hits = tracer.trace(rays, Query::Closest);
  const std::vector<RayHit> any = tracer.trace(rays, Query::Any);
  size_t hit_count = 0;
  for (size_t index = 0; index < rays.size(); ++index) {
    SCOPED_TRACE(index);
    const Ray& ray = rays[index];
    std::optional<CubeHit> expected = first_crossing(voxels, ray.origin, ray.direction, ray.t_min);
    if (expected && expected->t > ray.t_max) expected.reset();
    ASSERT_EQ(hits[index].instance, expected ? 0 : -1);
    ASSERT_EQ(any[index].instance, hits[index].instance);
    if (!expected) continue;
    ++hit_count;
    ASSERT_LT(distance(hits[index].normal, expected->normal), 1e-6f);
    const double reach = std::abs(dot(ray.origin, expected->normal) / dot(ray.direction, expected->normal));
    ASSERT_NEAR(hits[index].t, expected->t, 2e-6 * (expected->t + reach));
    ASSERT_EQ(hits[index].primitive / VoxelFace::kCount,
              scene.geometries[0]->as<VoxelTree>()->view().find(expected->cell));
  }
  EXPECT_GT(hit_count, rays.size() / 8);
}

TEST(VoxelTree, HoldsEveryVoxelAndNothingElse) {
  Random random(1);
  const std::vector<Voxel> voxels = scatter_voxels(random, {-24, 8, 40});
  const VoxelTree tree(voxels);
  size_t filled = 0;
  for (const Voxel& voxel : voxels) {
    for (const Voxel& cell : fill_cells(voxel.corner, IVec3(voxel.corner) + voxel.side())) {
      ASSERT_EQ(tree.voxels()[tree.view().find(cell.corner)], voxel);
      ++filled;
    }
  }
  const auto is_filled = [&](const Voxel& cell) { return tree.view().find(cell.corner) != kNone; };
  EXPECT_EQ(std::ranges::count_if(fill_cells({-30, 0, 30}, {20, 50, 80}), is_filled), filled);
  EXPECT_TRUE(std::ranges::equal(VoxelTree({voxels.rbegin(), voxels.rend()}).voxels(), tree.voxels()));
}

TEST(VoxelTree, RefusesVoxelsThatDoNotFit) {
  const auto make = [](std::vector<Voxel> voxels) { return VoxelTree(std::move(voxels)); };
  EXPECT_THROW(make({{{1, 2, 3}}, {{1, 2, 3}}}), std::invalid_argument);
  EXPECT_THROW(make({{{2, 0, 0}, 2}}), std::invalid_argument);
  EXPECT_THROW(make({{{0, 0, 0}, 16}}), std::invalid_argument);
  for (uint8_t level = 1; level < 6; ++level) {
    EXPECT_THROW(make({{{0, 0, 0}, level}, {{1, 1, 1}}}), std::invalid_argument);
    EXPECT_THROW(make({{{1, 1, 1}}, {{0, 0, 0}, level}}), std::invalid_argument);
  }
}

TEST_P(VoxelHits, MatchBruteForceFromInsideAndOutside) {
  Random random(2);
  for (const IVec3 corner : {IVec3(-16), IVec3(104, -56, 8)}) {
    std::vector<Ray> rays;
    while (rays.size() < 4000) {
      rays.push_back({Vec3(corner) + random.uniform3(-8.0f, 40.0f), max(random.uniform(-4.0f, 4.0f), 0.0f),
                      random.uniform(0.1f, 3.0f) * random_direction(random),
                      rays.size() % 2 == 0 ? kInfinity : random.uniform(4.0f, 30.0f)});
    }
    expect_brute_force(device(), scatter_voxels(random, corner), rays);
  }
}

TEST_P(VoxelHits, MatchBruteForceAlongAxesAndInThePlanesOfCells) {
  Random random(3);
  std::vector<Ray> rays;
  while (rays.size() < 6000) {
    const float zero = rays.size() % 2 == 0 ? 0.0f : -0.0f;
    const uint32_t axis = random.bits() % 3;
    const Vec3 corner = glm::round(random.uniform3(-18.0f, 18.0f));
    const Vec3 direction = random_direction(random);
    rays.push_back(
        {.origin = corner, .direction = with_component(Vec3(zero), axis, component(direction, axis))});
    rays.push_back({.origin = with_component(random.uniform3(-18.0f, 18.0f), axis, corner.x),
                    .direction = with_component(direction, axis, zero)});
    rays.push_back({.origin = corner + 0.5f, .direction = with_component(Vec3(zero), axis, -1.0f)});
  }
  expect_brute_force(device(), scatter_voxels(random), rays);
}

TEST_P(VoxelHits, ReachEveryCornerOfTheWidestTree) {
  const std::vector<Voxel> voxels{
      {glm::i16vec3(-32768)}, {glm::i16vec3(32767)}, {{0, -32768, 0}, 15}, {{-1, 5, -1}}};
  Random random(4);
  std::vector<Ray> rays;
  for (size_t index = 0; index < 400; ++index) {
    const Bounds box = voxels[index % voxels.size()].bounds();
    const Vec3 origin = box.center() + 2.0f * box.size() * random_direction(random);
    rays.push_back({.origin = origin, .direction = box.center() - origin});
  }
  rays.push_back({.origin = {-32767.5f, -32767.5f, 4e4f}, .direction = {0, 0, -1}});
  expect_brute_force(device(), voxels, rays);
}

TEST_P(VoxelHits, MatchTheSameVoxelsAsBoxes) {
  Random random(5);
  for (int trial = 0; trial < 4; ++trial) {
    const std::vector<Voxel> voxels = scatter_voxels(random);
    const Transform to_world = random_transform(random, 10.0f);
    std::vector<Ray> rays;
    while (rays.size() < 5000) {
      const Vec3 origin = transform_point(to_world, 40.0f * random_direction(random));
      rays.push_back({.origin = origin,
                      .direction = transform_point(to_world, random.uniform3(-16.0f, 16.0f)) - origin});
    }
    const auto hits = RayTracer(device(), voxel_scene(voxels, to_world)).trace(rays, Query::Closest);
    const auto boxes = RayTracer(device(), scene_of(as_boxes(voxels), to_world)).trace(rays, Query::Closest);
    size_t at_edges = 0;  // Where rounding decides.
    for (size_t index = 0; index < rays.size(); ++index) {
      const bool agree = hits[index].instance == boxes[index].instance &&
                         distance(hits[index].normal, boxes[index].normal) < 1e-4f &&
                         !(std::abs(hits[index].t - boxes[index].t) > 1e-4f);
      at_edges += agree ? 0 : 1;
    }
    EXPECT_LE(at_edges, 2u);
  }
}

TEST_P(VoxelHits, NoRayLeavesAShellWhoseVoxelsShareOnlyEdges) {
  std::vector<Voxel> shell = fill_cells(IVec3(-20), IVec3(21));
  std::erase_if(shell, [](const Voxel& voxel) { return sum(magnitudes(Vec3(voxel.corner))) != 20.0f; });
  Random random(6);
  std::vector<Ray> rays;
  while (rays.size() < 100'000) {
    const Vec3 start = random.uniform3(-4.0f, 4.0f);
    const Vec3 origin = rays.size() % 2 == 0 ? start : glm::round(start);
    const Vec3 corner =
        Vec3(shell[random.bits() % shell.size()].corner) + glm::round(random.uniform3(0.0f, 1.0f));
    rays.push_back({.origin = origin, .direction = random.uniform(0.1f, 2.0f) * (corner - origin)});
  }
  const std::vector<RayHit> hits = RayTracer(device(), voxel_scene(shell)).trace(rays, Query::Closest);
  for (size_t index = 0; index < rays.size(); ++index)
    ASSERT_LT(dot(hits[index].normal, rays[index].direction), 0.0f) << index;
}

TEST_P(VoxelHits, SitBesideMeshesAndMove) {
  Scene scene = scene_of(make_quad({0, 0, -1}, {20, 0, 0}, {0, 20, 0}));
  add_voxels(scene, {});
  const uint32_t node = add_voxels(scene, {Voxel{}});
  scene.nodes.edit(node).end_transform = translation({4, 0, 0});
  const Ray first{.origin = {0.25f, 0.5f, 5.0f}, .direction = {0, 0, -1}};
  const Ray second{.origin = {2.25f, 0.5f, 5.0f}, .direction = {0, 0, -1}};
  const std::vector<RayHit> hits = RayTracer(device(), scene)
                                       .trace(std::vector{first, second, first, second}, Query::Closest,
                                              std::vector{0.0f, 0.0f, 0.5f, 0.5f});
  for (const size_t index : {0, 3}) {
    EXPECT_EQ(hits[index].instance, 2);
    EXPECT_NEAR(hits[index].t, 4.0f, 1e-5f);
    EXPECT_NEAR(hits[index].u, 0.25f, 1e-5f);
  }
  EXPECT_EQ(hits[1].instance, 0);
  EXPECT_EQ(hits[2].instance, 0);
}

}  // namespace
}  // namespace glimmer::test
