// The rays and meshes on which tracers are known to fail.
#include "brute_force.h"
#include "glimmer/accel/tracer.h"
#include "support/devices.h"
#include "support/scenes.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(Robustness);

/// Only Glimmer's own BVH promises to meet a ray that passes exactly through a vertex, or lies in the plane
/// of a box.
bool is_exact_at_corners() { return available_tracer(Device::cpu(), TracerKind::Bvh) == TracerKind::Bvh; }

/// From points inside, exactly at every vertex and at points along every edge.
std::vector<Ray> rays_at_seams(const Mesh& mesh, const Transform& transform, Random& random) {
  std::vector<Ray> rays;
  for (size_t index = 0; index < mesh.triangles.size(); ++index) {
    const Triangle triangle = transform_triangle(transform, mesh.triangle(index));
    for (const auto& [from, to] :
         {std::pair(triangle.a, triangle.b), {triangle.b, triangle.c}, {triangle.c, triangle.a}}) {
      for (const float along : {is_exact_at_corners() ? 0.0f : 0.25f, 0.5f, random.uniform()}) {
        const Vec3 origin = transform_point(transform, random.uniform3(-0.3f, 0.3f));
        rays.push_back({.origin = origin, .direction = mix(from, to, along) - origin});
      }
    }
  }
  return rays;
}

size_t count_misses(RayTracer& tracer, std::span<const Ray> rays) {
  return std::ranges::count(tracer.trace(rays, Query::Closest), RayHit{}) +
         std::ranges::count(tracer.trace(rays, Query::Any), RayHit{});
}

TEST_P(Robustness, NoRayLeavesAClosedMesh) {
  Random random(1);
  const auto slivers = make_surface(400, 2, [](float u, float v) {
    return Vec3(unit_circle(0.5f * v).y * unit_circle(u), 2.0f * v - 1.0f);
  });
  for (const Mesh& mesh : {make_ball(24, 0.3f), make_box(Vec3(1.0f)), slivers}) {
    for (const float scale : {1e-3f, 1.0f, 1e5f}) {
      for (const bool is_instanced : {false, true}) {
        const Transform transform = scaling(Vec3(scale)) * random_transform(random, 300.0f);
        Scene scene = scene_of(mesh, transform);
        if (is_instanced)
          scene.nodes.push_back({"Twin", kNone, translation(Vec3(1e3f * scale)) * transform, 0, 0});
        const std::vector<Ray> rays = rays_at_seams(mesh, transform, random);
        RayTracer tracer(device(), scene);
        EXPECT_EQ(count_misses(tracer, rays), 0u) << "at scale " << scale;
        tracer.refine();
        EXPECT_EQ(count_misses(tracer, rays), 0u) << "refined, at scale " << scale;
      }
    }
  }
}

TEST_P(Robustness, RaysAlongAxesAndInThePlanesOfBoxesMatchBruteForce) {
  Mesh mesh;
  Random random(2);
  for (uint32_t index = 0; index < 600; ++index) {  // Squares on a lattice, facing along each axis.
    const Vec3 corner = floor(random.uniform3(-4.0f, 4.0f));
    const Vec3 across = Mat3(1.0f)[index % 3];
    const Vec3 up = Mat3(1.0f)[(index + 1) % 3];
    mesh.positions.insert(mesh.positions.end(), {corner, corner + across, corner + across + up, corner + up});
    mesh.triangles.insert(mesh.triangles.end(), {4 * index + UVec3(0, 1, 2), 4 * index + UVec3(0, 2, 3)});
  }
  std::vector<Ray> rays(6000);
  for (uint32_t index = 0; index < rays.size(); ++index) {
    rays[index].origin = 0.5f * floor(random.uniform3(-10.0f, 10.0f));
    if (!is_exact_at_corners()) rays[index].origin += Vec3(0.0625f, 0.125f, 0.25f);
    rays[index].direction = Vec3(index % 2 == 0 ? 0.0f : -0.0f);
    rays[index].direction[index % 3] = random.uniform() < 0.5f ? 1.0f : -1.0f;
  }
  const Scene scene = scene_of(mesh);
  const std::vector<RayHit> expected = trace_by_brute_force(scene, rays);
  RayTracer tracer(device(), scene);
  EXPECT_TRUE(same_hits(tracer.trace(rays, Query::Closest), expected));
  tracer.refine();
  EXPECT_TRUE(same_hits(tracer.trace(rays, Query::Closest), expected));
}

TEST_P(Robustness, RaysThatMakeNoSenseMiss) {
  const Ray good{.direction = {0, 0, 1}};
  std::vector<Ray> rays(9, good);
  rays[0].origin.x = NAN;
  rays[1].origin.y = kInfinity;
  rays[2].direction.y = NAN;
  rays[3].direction.z = kInfinity;
  rays[4].direction = Vec3(0.0f);
  rays[5].t_min = NAN;
  rays[6].t_max = NAN;
  rays[7].t_min = kInfinity;
  rays[8].t_max = -1.0f;
  RayTracer tracer(device(), scene_of(make_box(Vec3(2.0f))));
  EXPECT_EQ(count_misses(tracer, rays), 2 * rays.size());
  // Embree divides by way of an estimate, whose last bit differs between Intel's processors and AMD's.
  EXPECT_NEAR(tracer.trace({&good, 1}, Query::Closest).front().t, 1.0f,
              GetParam() == "cpu_embree" ? 2.0f * kRoundoff : 0.0f);
  EXPECT_TRUE(tracer.trace({}, Query::Closest).empty());
}

TEST_P(Robustness, TheLengthOfADirectionOnlyScalesT) {
  RayTracer tracer(device(), scene_of(make_ball(8), translation({0, 0, 5})));
  const Ray unit{.origin = {0.1f, 0.2f, 0.0f}, .direction = {0, 0, 1}};
  const RayHit expected = tracer.trace({&unit, 1}, Query::Closest).front();
  ASSERT_GE(expected.primitive, 0);
  for (const float speed : {0x1p-50f, 0x1p-20f, 0x1p20f, 0x1p50f}) {
    const Ray ray{.origin = unit.origin, .direction = speed * unit.direction};
    EXPECT_FLOAT_EQ(tracer.trace({&ray, 1}, Query::Closest).front().t * speed, expected.t) << speed;
  }
}

TEST_P(Robustness, EmptyTinyAndBrokenMeshesGiveTheHitsThatTheyShould) {
  Random random(3);
  const std::vector<Ray> rays = random_rays(random, 3000, 1.5f);
  Mesh broken = make_soup(random, 300);
  for (size_t index = 0; index < 150; index += 3) {
    broken.positions[3 * index].y = NAN;
    broken.positions[3 * index + 4].x = kInfinity;
    broken.positions[3 * index + 7] = broken.positions[3 * index + 8];
  }
  const Mesh one{{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}, {{0, 1, 2}}};
  const Mesh point{{Vec3(0.5f)}, std::vector(100, UVec3(0))};
  const Mesh nowhere{{Vec3(NAN)}, std::vector(100, UVec3(0))};
  const Mesh pile{one.positions, std::vector(5000, UVec3(0, 1, 2))};  // All ties, which the first must win.
  for (const Mesh& mesh : {Mesh{}, one, point, nowhere, pile, broken}) {
    Scene scene = scene_of(mesh);
    for (int copies = 1; copies <= 2; ++copies) {
      RayTracer tracer(device(), scene);
      const std::vector<RayHit> expected = trace_by_brute_force(scene, rays);
      EXPECT_TRUE(same_hits(tracer.trace(rays, Query::Closest), expected))
          << mesh.triangles.size() << " triangles";
      tracer.refine();
      EXPECT_TRUE(same_hits(tracer.trace(rays, Query::Closest), expected))
          << mesh.triangles.size() << " refined";
      scene.nodes.push_back({"Twin", kNone, translation({0, 0, 0.5f}), 0, 0});
    }
  }
  RayTracer empty(device(), Scene{});
  EXPECT_EQ(count_misses(empty, rays), 2 * rays.size());
}

TEST_P(Robustness, AnInstanceThatIsFlatWithinRoundingIsHitLikeASingleMesh) {
  Random random(4);
  const std::vector<Ray> rays = random_rays(random, 2000, 2.0f);
  for (const float thickness : {0.0f, 1e-7f, 1e-5f}) {
    const Transform squash =
        rotation({1, 2, 3}, 40.0f) * scaling({1.0f, thickness, 1.0f}) * rotation({3, 1, 2}, 70.0f);
    Scene scene = scene_of(make_ball(8), squash);
    const std::vector<RayHit> single = RayTracer(device(), scene).trace(rays, Query::Closest);
    ASSERT_LT(std::ranges::count(single, RayHit{}), 1700);
    scene.nodes.push_back({"Twin", kNone, translation({100, 0, 0}), 0, 0});
    std::vector<RayHit> shared = RayTracer(device(), scene).trace(rays, Query::Closest);
    std::ranges::replace_if(shared, [](const RayHit& hit) { return hit.instance == 1; }, RayHit{});
    EXPECT_TRUE(same_hits(shared, single)) << thickness;
  }
}

TEST_P(Robustness, AFlattenedInstanceIsHitAndAVanishedOneIsNot) {
  Scene scene = scene_of(make_box(Vec3(1.0f)), translation({0, 0, 1}) * scaling(Vec3(0.0f)));
  scene.nodes.push_back({"Flat", kNone, translation({0, 0, 3}) * scaling({1, 1, 0}), 0, 0});
  scene.nodes.push_back({"Lost", kNone, translation(Vec3(NAN)), 0, 0});
  const Ray ray{.direction = {0, 0, 1}};
  const RayHit hit = RayTracer(device(), scene).trace({&ray, 1}, Query::Closest).front();
  EXPECT_EQ(hit.instance, 1);
  EXPECT_FLOAT_EQ(hit.t, 3.0f);
}

}  // namespace
}  // namespace glimmer::test
