#include <cmath>

#include <glimmer/ray_tracer.h>

#include "api_fixture.h"
#include "support/devices.h"

namespace glimmer::api {
namespace {

GLIMMER_ON_EACH_DEVICE(ApiRayTracer);

TEST_P(ApiRayTracer, MeetsASphereWherePythagorasSays) {
  Scene scene = load_ball({});
  scene.set_transform(scene.find_node("Group"), {.translation = {0.0f, 0.0f, -2.0f}});
  const Vec3 origin{0.6f, 0.0f, 5.0f};
  const Vec3 ahead{0.0f, 0.0f, -2.0f};
  const std::vector<Ray> rays = {{origin, ahead},
                                 {.origin = origin, .direction = ahead, .t_min = 3.5f},
                                 {.origin = origin, .direction = ahead, .t_max = 3.0f},
                                 {origin, {}},
                                 {{NAN, 0.0f, 0.0f}, ahead}};
  RayTracer tracer(scene, Device(GetParam()));
  EXPECT_THAT(tracer.blocked(rays), testing::ElementsAre(true, true, false, false, false));

  const std::vector<std::optional<Hit>> hits = tracer.trace(rays);
  ASSERT_EQ(hits.size(), rays.size());
  ASSERT_TRUE(hits[0] && hits[1]);
  EXPECT_EQ(hits[0]->node, scene.find_node("Ball"));
  EXPECT_NEAR(hits[0]->t, (7.0f - 0.8f) / 2.0f, 1e-5f);
  EXPECT_NEAR(hits[0]->normal.x, 0.6f, 1e-5f);
  EXPECT_NEAR(hits[0]->normal.z, 0.8f, 1e-5f);
  EXPECT_NEAR(hits[1]->t, (7.0f + 0.8f) / 2.0f, 1e-5f);
  EXPECT_FALSE(hits[2] || hits[3] || hits[4]);
  EXPECT_TRUE(tracer.trace({}).empty());
}

TEST_P(ApiRayTracer, NamesTheTriangleAndThePlaceOnIt) {
  const test::ScratchFolder folder;
  const Scene scene = Scene::load(
      folder.write("two.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 2 0 0\nv 3 0 0\nv 2 1 0\nf 1 2 3\nf 4 5 6\n"));
  const std::vector<Ray> rays = {{{2.25f, 0.5f, 1.0f}, {0.0f, 0.0f, -1.0f}}};
  const Hit hit = RayTracer(scene, Device(GetParam())).trace(rays).at(0).value();
  EXPECT_EQ(hit.primitive, 1u);
  EXPECT_NEAR(hit.u, 0.25f, 1e-6f);
  EXPECT_NEAR(hit.v, 0.5f, 1e-6f);
}

TEST_P(ApiRayTracer, PassesThroughWhatIsHiddenAndStillNamesTheRest) {
  Scene scene = Scene::sample("cornell-box");
  scene.set_visible(scene.find_node("Ceiling"), false);
  const std::vector<Ray> rays = {{{0.35f, 5.0f, 0.35f}, {0.0f, -1.0f, 0.0f}}};
  const Hit hit = RayTracer(scene, Device(GetParam())).trace(rays).at(0).value();
  EXPECT_EQ(scene.node(hit.node).name, "Short block");
  EXPECT_NEAR(hit.t, 5.0f - 0.6005f, 1e-5f);
}

}  // namespace
}  // namespace glimmer::api
