// Skins and morph targets on the device, against meshes that were bent by hand.
#include "glimmer/engine/ray_tracer.h"
#include "support/devices.h"
#include "support/moving.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(Deformation);

/// What make_bending_tube promises.
Mesh bent_by_hand(Mesh mesh, float time) {
  const Transform knee = translation(kY) * rotation(kZ, 90.0f * time) * translation(-kY);
  for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const Vec3 swollen = mesh.positions[vertex] * Vec3(1.0f + time, 1.0f, 1.0f + time);
    const float share = 0.5f * swollen.y;
    mesh.positions[vertex] = mix(swollen, transform_point(knee, swollen), share);
    const Mat3 skin = (1.0f - share) * Mat3(1.0f) + share * knee.linear;
    mesh.normals[vertex] = normalize(transpose(precise_inverse(skin)) * mesh.normals[vertex]);
  }
  return mesh;
}

/// A row of tubes on a floor, each with geometry of its own, and a second instance of the first.
Scene tubes(uint32_t count) {
  Stage stage;
  stage.add_floor(0.0f, 20.0f, lambert(Vec3(0.5f)));
  const uint32_t paint = stage.material(metal({0.9f, 0.5f, 0.2f}, 0.3f));
  for (uint32_t index = 0; index < count; ++index) {
    stage.builder.add_node({.transform = translation(-0.9f * static_cast<float>(index) * kZ),
                            .geometry = stage.scene.geometries.push_back(make_bending_tube(12)),
                            .material = paint});
  }
  stage.builder.add_node({.transform = translation(kX), .geometry = 1, .material = paint});
  stage.scene.environment = {.kind = EnvironmentKind::Sky};
  stage.scene.camera = {.eye = {2.0f, 2.0f, 4.0f}, .target = kY};
  stage.scene.output = {{32, 32}, 16};
  stage.scene.paths.max_depth = 2;
  return stage.scene;
}

Scene frozen_at(Scene scene, float time) {
  scene.playback = {};
  for (uint32_t index = 1; index < scene.geometries.size(); ++index)
    scene.geometries.edit(index) =
        std::make_shared<const Geometry>(bent_by_hand(*scene.geometries[index]->as<Mesh>(), time));
  return scene;
}

TEST_P(Deformation, RaysMeetTheMeshInItsPose) {
  Scene scene = tubes(1);
  scene.playback.time = 0.7f;
  const Mesh bent = bent_by_hand(*scene.geometries[1]->as<Mesh>(), 0.7f);
  std::vector<Ray> rays;
  for (size_t index = 0; index < bent.triangles.size(); ++index) {
    const Triangle triangle = bent.triangle(index);
    const Vec3 normal = normalize(triangle.scaled_normal());
    rays.push_back(
        {.origin = (triangle.a + triangle.b + triangle.c) / 3.0f + 0.005f * normal, .direction = -normal});
  }
  const std::vector<RayHit> hits = RayTracer(device(), scene).trace(rays, Query::Closest);
  for (size_t index = 0; index < hits.size(); ++index) {
    if (hits[index].instance != 1) continue;  // Under the floor, or in the other tube.
    EXPECT_EQ(hits[index].primitive, index);
    EXPECT_NEAR(hits[index].t, 0.005f, 1e-5f);
  }
  EXPECT_GT(std::ranges::count(hits, 1, &RayHit::instance), std::ssize(hits) * 8 / 10);
}

TEST_P(Deformation, ScrubbingShowsEachPoseWithItsNormalsAndThenTheRest) {
  for (const uint32_t count : {2u, 20u}) {  // Few get trees of their own, and many share one.
    Scene scene = tubes(count);
    Rendered live(device(), scene);
    const FloatImage at_rest = live.radiance();
    for (const float time : {0.9f, 0.3f, 0.6f}) {
      scene.playback.time = time;
      const SceneUpdate update = live.redo(scene);
      EXPECT_EQ(update.geometries_deformed, count);
      EXPECT_EQ(update.geometries_uploaded, 0);
      EXPECT_LT(relative_error(live.radiance(), render(device(), frozen_at(scene, time))), 0.01f);
      EXPECT_GT(relative_error(live.radiance(), at_rest), 0.05f);
    }
    scene.playback.time.reset();
    live.redo(scene);
    EXPECT_LT(relative_error(live.radiance(), at_rest), 1e-3f);
  }
}

TEST_P(Deformation, AFrameRebuildsOnlyWhatDeforms) {
  Scene scene = tubes(2);
  scene.playback.time = 0.1f;
  Rendered live(device(), scene);
  scene.playback.time = 0.2f;
  live.redo(scene);
  scene.playback.time = 0.3f;
  const SceneUpdate update = live.redo(scene);
  EXPECT_EQ(update.trees_built, 2);
  EXPECT_FALSE(update.lights_built);
  scene.camera.eye.x += 1.0f;
  EXPECT_EQ(live.redo(scene).trees_built, 0);
}

TEST_P(Deformation, AGlowingMeshLightsTheFloorFromItsPose) {
  Scene scene = tubes(1);
  scene.environment = {.kind = EnvironmentKind::None};
  scene.materials.edit(1).parameters = emitter(Vec3(2.0f));
  scene.camera = {.eye = {-1.5f, 0.2f, 0.3f}, .target = -1.5f * kX, .fov = 0.01f};
  scene.output = {{16, 16}, 1024};
  Rendered live(device(), scene);
  scene.playback.time = 1.0f;
  live.redo(scene);
  const float expected = mean_color(render(device(), frozen_at(scene, 1.0f))).x;
  EXPECT_NEAR(mean_color(live.radiance()).x, expected, 0.01f * expected);
}

}  // namespace
}  // namespace glimmer::test
