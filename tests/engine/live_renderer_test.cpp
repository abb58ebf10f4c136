#include "glimmer/engine/live/live_renderer.h"

#include "glimmer/engine/renderer.h"
#include "glimmer/io/samples.h"
#include "support/devices.h"
#include "support/stage.h"
#include "watcher.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(Live);

Scene small_box(uint32_t samples) {
  Scene scene = make_cornell_box();
  scene.output = {{210, 150}, samples};
  return scene;
}

TEST_P(Live, AfterAStreamOfEditsItShowsTheLastScenesPicture) {
  Watcher watcher(device());
  Scene scene = small_box(kMaxSamples);
  scene.display.denoise = false;
  EXPECT_EQ(watcher.pixels(scene), std::vector<Rgba8>(scene.output.size.pixel_count()));
  for (uint64_t step = 0; step < 12; ++step) {
    scene.camera.eye.x += 0.05f;
    scene.output.size.width += 3;
    watcher.live.submit(scene);
    if (step % 3 == 0) watcher.wait_until([&](const LiveStatus& status) { return status.frame > step; });
  }
  scene.materials.edit(1).parameters.base_color = {0.1f, 0.2f, 0.9f};
  scene.output.samples = 3;
  watcher.live.submit(scene);
  EXPECT_EQ(watcher.wait_until(&LiveStatus::finished).stats.samples, 3u);

  Renderer fresh(device());
  fresh.set_scene(scene);
  fresh.render();
  EXPECT_TRUE(watcher.pixels(scene) == fresh.picture().pixels);
}

TEST_P(Live, ASelectionIsMaskedWithoutARestartAndFollowsItsNode) {
  constexpr uint32_t kBlock = 6;
  Watcher watcher(device());
  Scene scene = small_box(1);
  watcher.live.submit(scene);
  const uint64_t frame = watcher.wait_until(&LiveStatus::finished).frame;
  const auto expect_mask_agrees_with_picks = [&](const LiveStatus& status) {
    ASSERT_EQ(status.selection->size, scene.output.size);
    int covered = 0;
    for (uint32_t y = 5; y < 150; y += 10) {
      for (uint32_t x = 5; x < 210; x += 10) {
        const std::optional<Pick> pick = watcher.live.pick((Vec2(x, y) + 0.5f) / Vec2(210, 150)).get();
        EXPECT_EQ(status.selection->at(x, y) != 0, pick && pick->node == kBlock);
        covered += status.selection->at(x, y) != 0;
      }
    }
    EXPECT_GT(covered, 0);
  };

  watcher.live.select({scene.nodes[kBlock].id});
  expect_mask_agrees_with_picks(
      watcher.wait_until([](const LiveStatus& now) { return now.selection != nullptr; }));
  EXPECT_EQ(watcher.live.status().frame, frame);
  scene.nodes.edit(kBlock).transform.translation.y += 0.4f;
  watcher.live.submit(scene);
  expect_mask_agrees_with_picks(watcher.wait_until(&LiveStatus::finished));
  watcher.live.select({});
  watcher.wait_until([](const LiveStatus& now) { return !now.selection; });
}

TEST_P(Live, AFinishedImageIsKeptThroughAnExposureEditAndAFailedScene) {
  Watcher watcher(device());
  Scene scene = small_box(2);
  watcher.live.submit(scene);
  const uint64_t frame = watcher.wait_until(&LiveStatus::finished).frame;
  scene.display.exposure = 1.0f;
  watcher.live.submit(scene);
  EXPECT_EQ(watcher.wait_until(&LiveStatus::finished).frame, frame);
  const std::vector<Rgba8> picture = watcher.pixels(scene);
  EXPECT_EQ(scene.nodes[watcher.live.pick({0.5f, 0.3f}).get().value().node].name, "Back wall");

  Scene broken = scene;
  broken.nodes.edit(0).geometry = 99;
  watcher.live.submit(broken);
  watcher.wait_until(
      [](const LiveStatus& status) { return status.degradation.kind == Degradation::Kind::Halted; });
  EXPECT_TRUE(watcher.pixels(scene) == picture);
  watcher.live.submit(scene);
  EXPECT_FALSE(watcher.wait_until(&LiveStatus::finished).degradation);
}

TEST_P(Live, AFinishedImageIsDevelopedAgainWhenTheDenoiserOrTheViewChanges) {
  Watcher watcher(device());
  Scene scene = small_box(10);
  scene.output.size = {48, 32};
  watcher.live.submit(scene);
  const uint64_t paths = watcher.wait_until(&LiveStatus::finished).stats.paths;
  scene.display = {.auto_exposure = true, .denoise = false};
  for (const View view : {View::Light, View::Normal}) {
    scene.display.view = view;
    watcher.live.submit(scene);
    EXPECT_EQ(watcher.wait_until(&LiveStatus::finished).stats.paths, paths);
    EXPECT_TRUE(watcher.pixels(scene) == Rendered(device(), scene).picture().pixels);
  }
}

}  // namespace
}  // namespace glimmer::test
