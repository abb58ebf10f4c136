// Motion blur, against analytic values and against still scenes.
#include "glimmer/engine/device_scene/device_scene.h"
#include "glimmer/engine/ray_tracer.h"
#include "support/devices.h"
#include "support/moving.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(Blur);

constexpr uint32_t kStripWidth = 32;

/// A row of pixels that looks along -z at x from -4 to 4, and a black card 1 wide whose middle is at x =
/// -1.5.
struct Strip : Stage {
  uint32_t card = builder.add_mesh("Card", make_quad(kZ, kX, 9.0f * kY), material(lambert(Vec3(0.0f))),
                                   translation(-1.5f * kX));

  Strip() {
    scene.output = {{kStripWidth, 1}, 1024};
    scene.paths.filter = {FilterKind::Box, 0.5f};
    scene.camera = {.eye = 0.125f * kZ + 2.0f * kZ, .target = 2.0f * kZ, .fov = 90.0f, .orthographic = true};
    scene.environment = {.kind = EnvironmentKind::Color};
  }

  void move_card() { scene.nodes.edit(card).end_transform = translation(1.5f * kX); }
};

/// The card covers x for a share of the time that is a trapezium, whose corners lie on the pixels' edges.
void expect_trapezium(const FloatImage& image, float brightness) {
  for (uint32_t pixel = 0; pixel < kStripWidth; ++pixel) {
    const float x = -4.0f + 0.25f * (static_cast<float>(pixel) + 0.5f);
    const float coverage = std::clamp(2.0f - std::abs(x), 0.0f, 1.0f) / 3.0f;
    EXPECT_NEAR(image.pixels[pixel].x / brightness, 1.0f - coverage, 0.015f) << "at x = " << x;
  }
  EXPECT_NEAR(mean_color(image).x / brightness, 7.0f / 8.0f, 0.002f);
}

TEST_P(Blur, AMovingOccluderHasItsAnalyticCoverage) {
  Strip strip;
  strip.move_card();
  expect_trapezium(render(device(), strip.scene), 1.0f);
}

TEST_P(Blur, SoHasAStillOneBeforeAMovingCamera) {
  Strip strip;
  strip.scene.camera.motion.travel = -3.0f * kX;
  expect_trapezium(render(device(), strip.scene), 1.0f);
}

TEST_P(Blur, SoHasTheShadowOfAMovingOneEvenThroughAPane) {
  for (const bool glazed : {false, true}) {
    Strip strip;
    strip.move_card();
    strip.scene.camera.eye.z -= 2.0f;  // Between the card and the wall.
    strip.scene.camera.target.z -= 2.0f;
    strip.scene.environment = {.kind = EnvironmentKind::None};
    strip.builder.add_mesh("Wall", make_quad(-kZ, 20.0f * kX, 20.0f * kY),
                           strip.material(lambert(Vec3(0.5f))));
    strip.builder.place_light({.kind = LightKind::Directional, .intensity = kPi}, Vec3(0.0f), -kZ);
    MaterialParameters pane = glass(1.0f);
    pane.thin_walled = true;
    if (glazed)
      strip.builder.add_mesh("Pane", make_quad(0.5f * kZ, 20.0f * kX, 20.0f * kY), strip.material(pane));
    expect_trapezium(render(device(), strip.scene), 0.5f);
  }
}

/// A long bar, off the axis of a hub that turns 1.3 times, and itself rolling as it goes.
Scene whirling_bar() {
  Stage stage;
  const uint32_t hub = stage.builder.add_node({.name = "Hub", .animation = spinning(kZ, 468.0f)});
  stage.builder.add_node({.name = "Bar",
                          .parent = hub,
                          .transform = translation(kX),
                          .geometry = stage.builder.add_geometry(make_box({6.0f, 0.5f, 0.2f})),
                          .material = stage.material(lambert(Vec3(0.0f))),
                          .animation = spinning(kX, 200.0f, kX)});
  stage.scene.environment = {.kind = EnvironmentKind::Color};
  stage.scene.camera = {.eye = 4.5f * kZ, .fov = 90.0f, .orthographic = true};
  stage.scene.playback = {.time = 0.0f, .fps = 1.0f, .shutter = 1.0f};
  return stage.scene;
}

/// Placed by formula, without any animation.
Scene bar_standing_at(float time) {
  Scene scene = whirling_bar();
  scene.playback = {};
  scene.nodes.edit(0).transform = rotation(kZ, 468.0f * time);
  scene.nodes.edit(1).transform = translation(kX) * rotation(kX, 200.0f * time);
  return scene;
}

TEST_P(Blur, AWhirlingBarIsTheMeanOfManyStills) {
  constexpr uint32_t kStills = 512;
  Scene scene = whirling_bar();
  scene.output = {{24, 24}, 2048};
  const FloatImage blurred = render(device(), scene);

  FloatImage mean(scene.output.size, Vec4(0.0f));
  Renderer renderer(device());
  for (uint32_t index = 0; index < kStills; ++index) {
    Scene still = bar_standing_at((static_cast<float>(index) + 0.5f) / kStills);
    still.output = {scene.output.size, 4};
    still.paths.seed = index;
    still.geometries = scene.geometries;
    renderer.set_scene(still);
    renderer.render();
    const FloatImage image = renderer.radiance();
    for (size_t pixel = 0; pixel < image.pixels.size(); ++pixel)
      mean.pixels[pixel] += image.pixels[pixel] / float{kStills};
  }
  EXPECT_LT(mean_color(mean).x, 0.98f);
  EXPECT_NEAR(1.0f - mean_color(blurred).x, 1.0f - mean_color(mean).x, 0.02f * (1.0f - mean_color(mean).x));
  EXPECT_LT(relative_error(blurred, mean), 0.006f);
}

TEST_P(Blur, RaysMeetAWhirlingBarWhereItIsAtTheirTimeEvenAtItsTip) {
  std::vector<Ray> rays;
  std::vector<float> times;
  std::vector<Vec3> normals;
  for (int step = 0; step <= 1000; ++step) {
    const float time = static_cast<float>(step) / 1000.0f;
    const Transform to_world = world_transforms(bar_standing_at(time))[1];
    for (const float along : {2.99f, 3.01f}) {  // Just within the tip, and just past it.
      rays.push_back(
          {.origin = transform_point(to_world, {along, 0.0f, 1.1f}), .direction = -to_world.linear[2]});
      times.push_back(time);
      normals.push_back(to_world.linear[2]);
    }
  }
  RayTracer tracer(device(), whirling_bar());
  for (const Query query : {Query::Any, Query::Closest}) {
    const std::vector<RayHit> hits = tracer.trace(rays, query, times);
    for (size_t index = 0; index < rays.size(); ++index) {
      ASSERT_EQ(hits[index].instance, index % 2 == 0 ? 0 : -1) << "at time " << times[index];
      if (query == Query::Any || index % 2 == 1) continue;
      ASSERT_NEAR(hits[index].t, 1.0f, 5e-3f);
      ASSERT_LT(distance(hits[index].normal, normals[index]), 5e-3f);
    }
  }
}

TEST_P(Blur, AMovingLampGivesTheMeanOfItsLightHoweverThatIsFound) {
  // A sphere of radius r at (x, 2, 0) gives the origin an irradiance of pi r^2 L 2 / (x^2 + 4)^1.5, whose
  // integral over x is pi r^2 L x / (2 sqrt(x^2 + 4)).
  const float expected = 0.5f * 0.25f * 10.0f / (2.0f * std::sqrt(13.0f));
  for (const LightSearch search : {LightSearch::Both, LightSearch::ByLight, LightSearch::ByMaterial}) {
    Stage stage;
    stage.look_at_floor();
    const uint32_t lamp = stage.builder.add_sphere_light("Lamp", {Vec3(0.0f), 0.5f}, Vec3(10.0f));
    stage.scene.nodes.edit(lamp).transform = translation({-3, 2, 0});
    stage.scene.nodes.edit(lamp).end_transform = translation({3, 2, 0}) * rotation(kY, 120.0f);
    stage.scene.paths.light_search = search;
    stage.scene.output.samples = 2048;
    EXPECT_NEAR(mean_color(render(device(), stage.scene)).x, expected, 0.02f * expected);
  }
}

TEST_P(Blur, AMovingBodyNeverShadowsItselfAtAnyScale) {
  for (const float scale : {1e-3f, 1.0f, 1e5f}) {
    Stage stage;
    const Vec3 place = scale * Vec3(30.0f, -20.0f, 10.0f);
    const auto pose = [&](float degrees) {
      return translation(place) * rotation({1, 2, 3}, degrees) * scaling(scale * Vec3(2, 3, 2));
    };
    const uint32_t box =
        stage.builder.add_mesh("Box", make_box(Vec3(1.0f)), stage.material(lambert(Vec3(0.5f))), pose(10.0f));
    stage.scene.nodes.edit(box).end_transform = pose(150.0f);
    stage.scene.environment = {.kind = EnvironmentKind::Color};
    stage.scene.camera = {.eye = place + 5.0f * scale * kZ, .target = place, .fov = 12.0f};
    EXPECT_NEAR(mean_color(render(device(), stage.scene)).x, 0.5f, 1e-4f) << "at scale " << scale;
  }
}

TEST_P(Blur, SomethingThatGrowsFromNothingIsSeen) {
  Strip strip;
  strip.scene.nodes.edit(strip.card).transform = translation(kZ) * scaling(Vec3(0.0f));
  strip.scene.nodes.edit(strip.card).end_transform = scaling({4.0f, 1e3f, 1.0f});
  EXPECT_NEAR(mean_color(render(device(), strip.scene)).x, 0.75f, 0.005f);
}

TEST_P(Blur, EditsLeaveTheSameImageAsAFreshStart) {
  Scene scene = whirling_bar();
  scene.output.samples = 8;
  scene.nodes.push_back({.name = "Still", .transform = translation(-kZ), .geometry = 0, .material = 0});
  Rendered edited(device(), scene);
  const std::vector<std::function<void()>> edits{
      [&] { scene.playback.shutter = 0.2f; },
      [&] { scene.playback.time = 0.4f; },
      [&] { scene.nodes.edit(2).end_transform = translation(kY); },
      [&] { scene.nodes.edit(2).end_transform = translation(-kY); },
      [&] { scene.nodes.edit(0).hidden = true; },
      [&] { scene.nodes.edit(0).hidden = false; },
      [&] { scene.playback.shutter = 0.0f; },
      [&] { scene.nodes.edit(2).end_transform.reset(); },
      [&] { scene.playback.turntable.kind = TurntableKind::Spin; },
      [&] { scene.playback.time.reset(); },
  };
  for (size_t index = 0; index < edits.size(); ++index) {
    edits[index]();
    EXPECT_TRUE(edited.redo(scene).restarted) << "edit " << index;
    EXPECT_EQ(edited.radiance().pixels, render(device(), scene).pixels) << "edit " << index;
  }
}

TEST_P(Blur, WithoutMotionThereAreNoKeys) {
  Scene scene = whirling_bar();
  DeviceScene on_device(device());
  on_device.update(scene);
  EXPECT_NE(on_device.world().scene.keys, nullptr);
  scene.playback.shutter = 0.0f;
  on_device.update(scene);
  EXPECT_EQ(on_device.world().scene.keys, nullptr);

  Strip still;
  still.scene.nodes.edit(still.card).end_transform = still.scene.nodes[still.card].transform;
  on_device.update(still.scene);
  EXPECT_EQ(on_device.world().scene.keys, nullptr);
  still.scene.playback.time = 1.0f;
  EXPECT_FALSE(on_device.update(still.scene).restarted);
}

}  // namespace
}  // namespace glimmer::test
