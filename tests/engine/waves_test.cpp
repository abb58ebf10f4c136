// How the work is cut up, and whether it was once dropped, must leave no trace in the image.
#include <cstring>

#include "glimmer/engine/device_scene.h"
#include "glimmer/engine/wave_planner.h"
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
    const auto side = static_cast<uint32_t>(std::sqrt(0.55 * tracer.batch_size()));
    const Shot shot{on_device.world(), {scene.camera, 1.0f}, scene.paths, {side, side}};
    Film together;
    Film apart;
    for (Film* film : {&together, &apart}) film->reset(device(), shot.size, shot.world.backdrop.is_apart);

    uint64_t rays = 0;
    for (uint32_t sample = 0; sample < kSamples; ++sample)
      rays += tracer.render(shot, shot.pass(sample), apart, {}).rays;
    Wave whole = shot.pass(0);
    whole.sample_count = kSamples;
    EXPECT_EQ(tracer.render(shot, whole, together, {}).rays, rays);
    EXPECT_TRUE(same_bits(together.pixels, apart.pixels));
    EXPECT_TRUE(same_bits(together.backdrop, apart.backdrop));
  }
}

TEST_P(Waves, AQuickViewDoesNotMakeTheNextOneStartWithAHugeWave) {
  constexpr uint32_t kBatch = 1000;
  WavePlanner planner(device(), kBatch);
  planner.restart({200, 100});
  planner.complete(planner.next(8, kNone), 1e-3);
  EXPECT_GT(planner.next(8, kNone).path_count(), kBatch);
  planner.restart({200, 100});
  EXPECT_EQ(planner.next(8, kNone).path_count(), kBatch);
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
