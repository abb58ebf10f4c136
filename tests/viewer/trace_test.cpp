// `glimmer trace`, on the device that it chooses, against a scene whose hits can be worked out by hand.
#include <gmock/gmock.h>

#include "glimmer/math/ray.h"
#include "glimmer/math/ray_hit.h"
#include "program_support/program.h"
#include "support/npy_bytes.h"

namespace glimmer::test {
namespace {

using testing::HasSubstr;

/// Instance 0: the unit square in z = 0, as two triangles that face +z.
/// Instance 1: a sphere of radius 2 whose top lies 1 below the square's middle.
constexpr std::string_view kScene = R"(WorldBegin
Shape "trianglemesh" "point3 P" [0 0 0  1 0 0  0 1 0  1 1 0] "integer indices" [0 1 2  1 3 2]
Translate 0.5 0.5 -3
Shape "sphere" "float radius" 2
)";

constexpr Vec3 kUp{0.0f, 0.0f, 1.0f};

Ray down_onto(float x, float y, float t_min = 0.0f, float t_max = kInfinity) {
  return {{x, y, 4.0f}, t_min, -kUp, t_max};
}

void expect_hit(const RayHit& hit, float t, Vec3 normal, int32_t instance, int32_t primitive) {
  EXPECT_NEAR(hit.t, t, 1e-5f);
  EXPECT_LT(distance(hit.normal, normal), 1e-5f);
  EXPECT_EQ(hit.instance, instance);
  EXPECT_EQ(hit.primitive, primitive);
}

class Trace : public testing::Test {
 protected:
  Trace() { folder.write("scene.pbrt", kScene); }

  Outcome run(const Arguments& options) const {
    return Process(glimmer_command(Arguments{"trace", "scene.pbrt"} + options), {folder.path()}).wait();
  }

  std::vector<RayHit> trace(const std::vector<Ray>& rays, const Arguments& options = {}) const {
    const std::string shape = std::string("(").append(std::to_string(rays.size())).append(", 8)");
    folder.write("rays.npy", npy_file(npy_header("<f4", shape), array_bytes(rays)));
    const Outcome outcome = run(Arguments{"--rays", "rays.npy", "-o", "hits.npy"} + options);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(outcome.output, "");
    return npy_values<RayHit>(contents("hits.npy"));
  }

  std::string contents(const std::string& name) const { return read_whole_file(folder.path() / name); }

  const ScratchFolder folder;
};

TEST_F(Trace, FindsTheClosestHitInRange) {
  const std::vector<RayHit> hits = trace({down_onto(0.25f, 0.5f),
                                          down_onto(0.75f, 0.75f),
                                          down_onto(0.5f, 0.5f, 4.5f),
                                          down_onto(1.7f, 0.5f),
                                          {{0.25f, 0.5f, -0.5f}, 0.0f, 4.0f * kUp}});
  ASSERT_EQ(hits.size(), 5u);
  expect_hit(hits[0], 4.0f, kUp, 0, 0);
  EXPECT_NEAR(hits[0].u, 0.25f, 1e-6f);
  EXPECT_NEAR(hits[0].v, 0.5f, 1e-6f);
  expect_hit(hits[1], 4.0f, kUp, 0, 1);
  expect_hit(hits[2], 5.0f, kUp, 1, 0);
  expect_hit(hits[3], 5.4f, {0.6f, 0.0f, 0.8f}, 1, 0);
  expect_hit(hits[4], 0.125f, kUp, 0, 0);  // From behind, with a direction of length 4.
}

TEST_F(Trace, TakesANinthColumnAsTheTimeWithinTheShutter) {
  folder.write("scene.pbrt", R"(WorldBegin
ActiveTransform EndTime
Translate 0 0 2
ActiveTransform All
Shape "sphere")");
  const std::vector<float> times{0.0f, 0.25f, 1.0f, -3.0f, 7.0f};
  std::vector<float> rows;
  for (const float time : times) rows.insert(rows.end(), {0, 0, 4, 0, 0, 0, -1, kInfinity, time});
  folder.write("rays.npy", npy_file(npy_header("<f4", "(5, 9)"), array_bytes(rows)));
  ASSERT_EQ(run({"--rays", "rays.npy", "-o", "hits.npy"}).status, 0);
  const std::vector<RayHit> hits = npy_values<RayHit>(contents("hits.npy"));
  for (size_t index = 0; index < times.size(); ++index)
    expect_hit(hits.at(index), 3.0f - 2.0f * saturate(times[index]), kUp, 0, 0);
}

TEST_F(Trace, GivesASharedEdgeToTheLowerPrimitive) {
  expect_hit(trace({down_onto(0.5f, 0.5f)}).at(0), 4.0f, kUp, 0, 0);
}

TEST_F(Trace, MissesWithRaysThatPassByFallShortOrAreInvalid) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const std::vector<Ray> rays{down_onto(3.0f, 0.5f),
                              down_onto(0.25f, 0.5f, 0.0f, 3.5f),
                              down_onto(0.25f, 0.5f, 5.0f, 3.0f),
                              down_onto(0.25f, 0.5f, 0.0f, nan),
                              down_onto(nan, 0.5f),
                              down_onto(kInfinity, 0.5f),
                              {.origin = {0.25f, 0.5f, 0.0f}}};
  EXPECT_EQ(trace(rays), std::vector<RayHit>(rays.size()));
}

TEST_F(Trace, AnyHitFindsOneOfTheSurfacesInRange) {
  const std::vector<RayHit> hits =
      trace({down_onto(0.5f, 0.5f, 0.0f, 6.0f), down_onto(0.5f, 0.5f, 4.25f, 4.75f)}, {"--any-hit"});
  ASSERT_EQ(hits.size(), 2u);
  EXPECT_NEAR(hits[0].t, hits[0].instance == 0 ? 4.0f : 5.0f, 1e-5f);
  EXPECT_EQ(hits[1], RayHit{});
}

TEST_F(Trace, ReportsEachTreeAndFindsTheSameHitsWithIt) {
  const std::vector<Ray> rays{down_onto(0.25f, 0.5f), down_onto(1.7f, 0.5f), down_onto(3.0f, 0.5f)};
  const std::vector<RayHit> hits = trace(rays, {"--tree", "fast", "--stats", "fast.json"});
  EXPECT_EQ(trace(rays, {"--tree", "refined", "--stats", "refined.json"}), hits);

  const JsonValues fast(contents("fast.json"));
  EXPECT_EQ(fast.number("/rays"), 3);
  EXPECT_EQ(fast.number("/hits"), 2);
  EXPECT_EQ(fast.number("/refine_ms"), 0);
  for (const char* field : {"/load_ms", "/build_ms", "/mrays_per_s"})
    EXPECT_GT(fast.number(field), 0) << field;
  EXPECT_GT(JsonValues(contents("refined.json")).number("/refine_ms"), 0);
}

TEST_F(Trace, RefinesOnTheCpuOnlyForManyRays) {
  const auto tree_for = [&](size_t count) {
    trace(std::vector(count, down_onto(0.25f, 0.5f)), {"--device", "cpu", "--stats", "stats.json"});
    return JsonValues(contents("stats.json")).text("/tree");
  };
  EXPECT_EQ(tree_for(10), "fast");
  EXPECT_EQ(tree_for(10'000), "refined");
}

TEST_F(Trace, AnswersNoRaysWithNoHits) {
  EXPECT_TRUE(trace({}, {"--stats", "stats.json"}).empty());
  EXPECT_THAT(contents("hits.npy"), HasSubstr("'shape': (0,)"));
  EXPECT_EQ(JsonValues(contents("stats.json")).number("/mrays_per_s"), 0);
}

TEST_F(Trace, FailsInOneLineAndKeepsTheOldHits) {
  folder.write("hits.npy", "old");
  folder.write("cut.npy", npy_file(npy_header("<f4", "(2, 8)"), array_bytes<Ray>({Ray{}})));
  const Outcome outcome = run({"--rays", "cut.npy", "-o", "hits.npy"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.errors, "glimmer: cut.npy: the file ends after 1 of its 2 rays\n");
  EXPECT_EQ(run({"-o", "hits.npy"}).status, 2);
  EXPECT_EQ(run({"--rays", "cut.npy", "-o", "hits.npy", "--tree", "best"}).status, 2);
  EXPECT_EQ(contents("hits.npy"), "old");
}

}  // namespace
}  // namespace glimmer::test
