// Traversal against tracers that share no code with it.
#include "brute_force.h"
#include "support/devices.h"
#include "support/embree_tracer.h"
#include "support/scenes.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(Oracle);

size_t count_hits(std::span<const RayHit> hits) {
  return std::ranges::count_if(hits, [](const RayHit& hit) { return hit.instance >= 0; });
}

/// Shared and single meshes and spheres, under every kind of affine transform, some within a group.
Scene make_mixed_scene(Random& random, bool with_spheres) {
  Scene scene;
  SceneBuilder builder(scene, "mixed");
  const uint32_t material = builder.add_material("Grey", {});
  std::vector geometries{builder.add_geometry(make_ball(6, 0.3f)),
                         builder.add_geometry(make_soup(random, 60))};
  if (with_spheres) {
    geometries.push_back(builder.add_geometry(
        ShapeSet{make_shape(Sphere{{0.5f, 0, 0}, 0.7f}), make_shape(Sphere{{-1, 0, 0}, -0.4f})}));
    for (int index = 0; index < 20; ++index)
      builder.add_sphere("Ball", {random.uniform3(-5.0f, 5.0f), 0.5f}, material);
  }
  const uint32_t group = builder.add_node({.name = "Group", .transform = random_transform(random, 1.0f)});
  for (uint32_t index = 0; index < 60; ++index) {
    builder.add_node({"Copy", index % 4 == 0 ? group : kNone, random_transform(random, 5.0f),
                      geometries[index % geometries.size()], material});
    if (index % 10 != 0) continue;
    const Transform transform = random_transform(random, 4.0f);
    builder.add_mesh("Single", make_soup(random, 100), material, transform);
  }
  return scene;
}

TEST_P(Oracle, TrianglesMatchBruteForceInTheFastAndTheRefinedTree) {
  Random random(1);
  const Scene scene = scene_of(make_soup(random, 3000));
  const std::vector<Ray> rays = random_rays(random, 20'000, 1.5f);
  const std::vector<RayHit> expected = trace_by_brute_force(scene, rays);
  ASSERT_GT(count_hits(expected), rays.size() / 2);

  RayTracer tracer(device(), scene);
  const std::vector<RayHit> fast = tracer.trace(rays, Query::Closest);
  EXPECT_TRUE(same_hits(fast, expected));
  for (size_t index = 0; index < rays.size(); ++index) {
    if (fast[index].primitive != expected[index].primitive) continue;
    ASSERT_LT(distance(Vec2(fast[index].u, fast[index].v), Vec2(expected[index].u, expected[index].v)),
              2e-3f);
  }
  tracer.refine();
  EXPECT_TRUE(tracer.trace(rays, Query::Closest) == fast);
}

TEST_P(Oracle, InstancesAndSpheresMatchBruteForce) {
  Random random(2);
  const Scene scene = make_mixed_scene(random, true);
  const std::vector<Ray> rays = random_rays(random, 20'000, 7.0f);
  const std::vector<RayHit> expected = trace_by_brute_force(scene, rays);
  ASSERT_GT(count_hits(expected), rays.size() / 4);

  RayTracer tracer(device(), scene);
  const std::vector<RayHit> fast = tracer.trace(rays, Query::Closest);
  EXPECT_TRUE(same_hits(fast, expected, 1));
  tracer.refine();
  EXPECT_TRUE(tracer.trace(rays, Query::Closest) == fast);
}

TEST_P(Oracle, InstancesMatchTheSameGeometryFlattenedInEmbree) {
  Random random(3);
  const Scene scene = make_mixed_scene(random, false);
  const std::vector<Ray> rays = random_rays(random, 200'000, 7.0f);
  EXPECT_TRUE(same_hits(RayTracer(device(), scene).trace(rays, Query::Closest),
                        EmbreeTracer(scene).trace(rays, Query::Closest), 10));
}

TEST_P(Oracle, ALargeMeshMatchesEmbree) {
  Random random(4);
  const Scene scene = scene_of(make_ball(150, 0.3f), random_transform(random, 0.2f));
  const std::vector<Ray> rays = random_rays(random, 200'000, 2.0f);
  RayTracer tracer(device(), scene);
  tracer.refine();
  EXPECT_TRUE(
      same_hits(tracer.trace(rays, Query::Closest), EmbreeTracer(scene).trace(rays, Query::Closest), 10));
}

TEST_P(Oracle, AnyHitFindsARealHitExactlyWhenThereIsOne) {
  Random random(5);
  for (const Scene& scene :
       {make_mixed_scene(random, true), scene_of(make_soup(random, 2000), scaling(Vec3(5.0f)))}) {
    std::vector<Ray> rays = random_rays(random, 20'000, 7.0f);
    RayTracer tracer(device(), scene);
    const std::vector<RayHit> closest = tracer.trace(rays, Query::Closest);
    const std::vector<RayHit> any = tracer.trace(rays, Query::Any);
    for (size_t index = 0; index < rays.size(); ++index) {
      ASSERT_EQ(any[index].instance >= 0, closest[index].instance >= 0) << "ray " << index;
      ASSERT_GE(any[index].t, closest[index].t);
      if (any[index].instance >= 0) rays[index].t_min = rays[index].t_max = any[index].t;
    }
    EXPECT_TRUE(same_hits(tracer.trace(rays, Query::Closest), any));
  }
}

TEST(Devices, FindTheSameHits) {
  if (!gpu()) GTEST_SKIP() << "there is no GPU";
  Random random(6);
  for (const Scene& scene :
       {make_mixed_scene(random, true), scene_of(make_soup(random, 20'000), scaling(Vec3(5.0f)))}) {
    const std::vector<Ray> rays = random_rays(random, 200'000, 7.0f);
    EXPECT_TRUE(same_hits(RayTracer(*gpu(), scene).trace(rays, Query::Closest),
                          RayTracer(Device::cpu(), scene).trace(rays, Query::Closest), 10));
  }
}

}  // namespace
}  // namespace glimmer::test
