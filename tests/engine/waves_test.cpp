// How the work is cut up, and whether it was once dropped, must leave no trace in the image.
#include <cstring>
#include <set>

#include <gmock/gmock.h>

#include "glimmer/engine/device_scene/device_scene.h"
#include "glimmer/engine/render/wave_planner.h"
#include "glimmer/integrator/path_tracer.h"
#include "glimmer/io/samples.h"
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(Waves);

template <class Pixel>
bool same_bits(const Buffer<Pixel>& a, const Buffer<Pixel>& b) {
  return a.size() == b.size() &&
         (a.empty() || std::memcmp(a.download().data(), b.download().data(), a.bytes()) == 0);
}

/// A camera in a closed room whose walls absorb nothing, so that every path lives to its last bounce.
Scene white_room() {
  Stage stage;
  stage.builder.add_mesh("Room", make_box(Vec3(12.0f)), stage.material(lambert(Vec3(1.0f))));
  stage.builder.place_light({}, kY);
  return stage.scene;
}

Scene glass_on_the_ground() {
  Stage stage;
  stage.builder.add_sphere("Ball", {}, stage.material(glass(1.5f, 0.2f)));
  stage.scene.environment = {.kind = EnvironmentKind::Sky};
  stage.scene.backdrop.ground = true;
  return stage.scene;
}

TEST_P(Waves, OneOfSeveralBatchesEqualsItsSamplesOneByOne) {
  constexpr uint32_t kSamples = 5;
  for (Scene scene : {white_room(), make_cornell_box(), glass_on_the_ground()}) {
    scene.paths.max_depth = 4;
    PathTracer tracer(device());
    DeviceScene on_device(device());
    on_device.update(scene);
    const auto side = static_cast<uint32_t>(std::sqrt(0.55 * tracer.paths_to_fill_device()));
    const RenderSetup setup{on_device.tracer(), on_device.world(), {scene.camera, 1.0f}, scene.paths};
    const WavePasses passes{.light = true, .guides = true, .surfaces = true};
    Film together;
    Film apart;
    for (Film* film : {&together, &apart}) {
      film->reset(device(), {side, side}, {.backdrop = setup.world.backdrop.is_apart});
      film->guides.allocate(device(), Strip(film->size));
      film->surfaces.allocate(device(), Strip(film->size));
    }

    Wave wave{.image = {side, side}, .lane_count = side * side};
    uint64_t rays = 0;
    for (; wave.first_sample < kSamples; ++wave.first_sample)
      rays += tracer.render(setup, wave, passes, apart, {}).rays;
    wave.first_sample = 0;
    wave.sample_count = kSamples;
    EXPECT_EQ(tracer.render(setup, wave, passes, together, {}).rays, rays);
    EXPECT_TRUE(same_bits(together.light.pixels, apart.light.pixels));
    EXPECT_TRUE(same_bits(together.backdrop.pixels, apart.backdrop.pixels));
    // A guide has bit-fields, and the bits that they leave over hold anything.
    EXPECT_TRUE(together.guides.pixels.download() == apart.guides.pixels.download());
    EXPECT_TRUE(same_bits(together.surfaces.pixels, apart.surfaces.pixels));
  }
}

TEST_P(Waves, AQuickViewDoesNotMakeTheNextOneStartWithAHugeWave) {
  constexpr uint32_t kBatch = 1000;
  WavePlanner planner(kBatch, kBatch / 8);
  planner.restart(Strip({200, 100}));
  planner.complete(planner.next(8, kNone), 1e-3);
  EXPECT_GT(planner.next(8, kNone).path_count(), kBatch);
  planner.restart(Strip({200, 100}));
  EXPECT_EQ(planner.next(8, kNone).path_count(), kBatch);
}

TEST_P(Waves, EpochsEndAtTheSameSamplesWhateverTheClockSays) {
  for (const double milliseconds : {1e-3, 20.0, 500.0}) {
    WavePlanner planner(1000, 125);
    planner.restart(Strip({10, 10}));
    std::set<uint32_t> ends;
    while (planner.samples() < 300) {
      planner.complete(planner.next(300, kNone), milliseconds);
      ends.insert(planner.samples());
    }
    EXPECT_THAT(ends, testing::IsSupersetOf({1, 2, 4, 8, 16, 32, 64, 128, 256, 300}));
  }
}

TEST_P(Waves, AovsThatAreCaughtUpEqualThoseRecordedWithTheLight) {
  Scene foggy = make_showcase();
  SceneBuilder builder(foggy, "fog");
  builder.add_mesh("Fog", make_box(Vec3(4.0f)),
                   builder.add_material("Fog", {.medium_only = true, .medium_density = 0.2f}));
  for (Scene scene : {make_showcase(), foggy, glass_on_the_ground()}) {
    scene.output = {{48, 32}, 5};
    Rendered late(device(), scene);
    scene.output.denoiser = StillDenoiser::BuiltIn;
    ASSERT_FALSE(late.set_scene(scene).restarted);
    scene.output.layers = true;
    const Rendered early(device(), scene);
    EXPECT_EQ(late.film().guides.samples, 0u);
    EXPECT_EQ(early.film().guides.samples, 5u);
    EXPECT_EQ(late.radiance().pixels, early.radiance().pixels);
    EXPECT_EQ(late.layers().at(PassId::Normal).pixels, early.layers().at(PassId::Normal).pixels);
    EXPECT_TRUE(late.set_scene(scene).restarted) << "the parts of the light cannot be caught up";
  }
}

TEST_P(Waves, AStoppedStepDiscardsTheSamplesAndTheRenderStartsOver) {
  Scene scene = make_cornell_box();
  scene.output = {{32, 32}, 8};
  Renderer renderer(device());
  renderer.set_scene(scene);
  renderer.step();
  ASSERT_EQ(renderer.stats().samples, 1u);
  const std::stop_source stop;
  stop.request_stop();
  EXPECT_FALSE(renderer.step(stop.get_token()));
  EXPECT_EQ(renderer.stats().samples, 0u);
  renderer.render();
  EXPECT_EQ(renderer.radiance().pixels, render(device(), scene).pixels);
}

TEST_P(Waves, AnEvenMapCostsNoShadowRaysAndGivesTheSameLight) {
  Stage stage;
  stage.look_at_floor();
  stage.scene.environment = {.kind = EnvironmentKind::Image,
                             .image = std::make_shared<const FloatImage>(ImageSize{8, 4}, Vec4(2.0f))};
  const Rendered even(device(), stage.scene);
  stage.scene.environment = sampled_grey_map(2.0f);
  const Rendered sampled(device(), stage.scene);
  EXPECT_EQ(even.stats().rays_per_path(), 2.0);
  EXPECT_GT(sampled.stats().rays_per_path(), 2.4);
  EXPECT_NEAR(mean_color(even.radiance()).x, 1.0f, 1e-4f);
  EXPECT_NEAR(mean_color(sampled.radiance()).x, 1.0f, 0.005f);
}

}  // namespace
}  // namespace glimmer::test
