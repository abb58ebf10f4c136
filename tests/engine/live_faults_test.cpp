// What a LiveRenderer shows when memory runs out or its device fails.
#include <atomic>

#include <gmock/gmock.h>

#include "glimmer/device/faults.h"
#include "support/own_device.h"
#include "support/stage.h"
#include "watcher.h"

namespace glimmer::test {
namespace {

using Kind = Degradation::Kind;
using testing::HasSubstr;

GLIMMER_ON_EACH_DEVICE(LiveFaults);

constexpr size_t kLimit = size_t{8} << 20;

Scene two_balls() {
  Stage stage;
  const uint32_t grey = stage.material(lambert(Vec3(0.5f)));
  stage.builder.add_mesh("Left", make_ball(6), grey, {.translation = -2.0f * kX});
  stage.builder.add_mesh("Middle", make_ball(6), grey);
  stage.scene.environment = {.kind = EnvironmentKind::Color};
  stage.scene.camera = {.eye = 6.0f * kZ};
  stage.scene.paths.max_depth = 1;
  stage.scene.display.denoise = false;
  stage.scene.output = {{48, 32}, 2};
  return stage.scene;
}

/// A texture would not do, since a GPU reduces those until they fit.
Scene with_huge_mesh(Scene scene) {
  Mesh mesh = make_ball(3);
  mesh.positions.resize(size_t{2} << 20);
  mesh.normals.clear();
  mesh.uvs = {};
  SceneBuilder(scene, "added").add_mesh("Huge", mesh, 0, translation(100.0f * kZ));
  return scene;
}

Device limited(const Device& kind) {
  Device own = reopened(kind);
  own.limit_memory(kLimit);
  return own;
}

LiveStatus finish(Watcher& watcher, const Scene& scene) {
  watcher.live.submit(scene);
  return watcher.wait_until(&LiveStatus::finished);
}

bool shows(Watcher& watcher, const Device& device, const Scene& scene) {
  return watcher.pixels(scene) == Rendered(device, scene).picture().pixels;
}

TEST_P(LiveFaults, TheLastSceneThatFittedStandsInAndFollowsTheCamera) {
  const Device own = limited(device());
  Watcher watcher(own);
  Scene fitting = two_balls();
  finish(watcher, fitting);

  Scene edited = with_huge_mesh(fitting);
  std::swap(edited.nodes.edit(0), edited.nodes.edit(1));
  const Degradation degradation = finish(watcher, edited).degradation;
  EXPECT_EQ(degradation.kind, Kind::EarlierScene);
  EXPECT_THAT(degradation.cause, HasSubstr("24.0 MiB more were needed"));
  EXPECT_TRUE(shows(watcher, device(), fitting));
  EXPECT_EQ(edited.nodes[watcher.live.pick({0.5f, 0.5f}).get().value().node].name, "Middle");

  fitting.camera.eye.y = edited.camera.eye.y = 2.0f;
  EXPECT_EQ(finish(watcher, edited).degradation.kind, Kind::EarlierScene);
  EXPECT_TRUE(shows(watcher, device(), fitting));

  fitting.materials.edit(0).parameters.base_color = kX;
  EXPECT_FALSE(finish(watcher, fitting).degradation);
  EXPECT_TRUE(shows(watcher, device(), fitting));
}

TEST_P(LiveFaults, APictureThatIsTooLargeGetsFewerPixelsUntilThereIsRoom) {
  const Device own = limited(device());
  Watcher watcher(own);
  Scene scene = two_balls();
  scene.output = {{512, 384}, 1};
  const LiveStatus status = finish(watcher, scene);
  EXPECT_EQ(status.degradation.kind, Kind::Coarser);
  EXPECT_THAT(status.degradation.cause, HasSubstr("a picture of 512x384 does not fit"));
  EXPECT_EQ(status.stats.samples, 1u);
  EXPECT_LT(status.stats.paths, scene.output.size.pixel_count());

  own.limit_memory(SIZE_MAX);
  watcher.live.try_again();
  EXPECT_FALSE(watcher.wait_until(&LiveStatus::finished).degradation);
  EXPECT_TRUE(shows(watcher, device(), scene));
}

TEST_P(LiveFaults, ADenoiserThatDoesNotFitCostsPixelsOnlyWhileItIsOn) {
  Watcher watcher(limited(device()));
  Scene scene = two_balls();
  scene.output = {{256, 192}, 1};
  EXPECT_FALSE(finish(watcher, scene).degradation);
  scene.display.denoise = true;
  EXPECT_EQ(finish(watcher, scene).degradation.kind, Kind::Coarser);
  scene.display.denoise = false;
  EXPECT_FALSE(finish(watcher, scene).degradation);
  EXPECT_TRUE(shows(watcher, device(), scene));
}

TEST_P(LiveFaults, AFirstSceneThatDoesNotFitHaltsItUntilOneDoes) {
  Watcher watcher(limited(device()));
  const uint64_t number = watcher.live.submit(with_huge_mesh(two_balls()));
  const LiveStatus status =
      watcher.wait_until([&](const LiveStatus& now) { return now.submission == number; });
  EXPECT_EQ(status.degradation.kind, Kind::Halted);
  EXPECT_THAT(status.degradation.cause, HasSubstr("the scene does not fit"));
  EXPECT_FALSE(finish(watcher, two_balls()).degradation);
  EXPECT_TRUE(shows(watcher, device(), two_balls()));
}

TEST_P(LiveFaults, AFailureInMidFrameIsReportedOnceAndLeavesNobodyWaiting) {
  in_own_process([] {
    std::atomic<bool> is_due = false;
    const Device faulty = with_faults(reopened(device()), {.should_crash = [&] { return is_due.load(); }});
    Scene scene = two_balls();
    scene.output.samples = kMaxSamples;
    {
      Watcher watcher(faulty);
      watcher.live.submit(scene);
      watcher.wait_until([](const LiveStatus& status) { return status.stats.samples > 1; });
      is_due = true;
      const Degradation degradation =
          watcher.wait_until([](const LiveStatus& status) { return status.degradation.kind != Kind::None; })
              .degradation;
      EXPECT_EQ(degradation.kind, Kind::DeviceFailed);
      EXPECT_THAT(degradation.cause, HasSubstr("failed while"));

      watcher.live.submit(two_balls());
      EXPECT_FALSE(watcher.live.pick({0.5f, 0.5f}).get());
      EXPECT_EQ(watcher.live.status().degradation.cause, degradation.cause);
      EXPECT_THROW(watcher.pixels(scene), DeviceFailure);
    }
    EXPECT_EQ(faulty.memory_use().current, 0u);
    Watcher rescuer(Device::cpu());
    finish(rescuer, two_balls());
    EXPECT_TRUE(shows(rescuer, Device::cpu(), two_balls()));
  });
}

TEST(Failure, AtAnyOperationOfAnyThreadIsThrownAndLeaksNothing) {
  const Scene scene = two_balls();
  int failures = 0;
  for (int operations = 0;; operations += 1 + operations / 16) {
    std::atomic<int> left = operations;
    const Device faulty = with_faults(Device::cpu(), {.should_crash = [&] { return left-- <= 0; }});
    try {
      Rendered renderer(faulty, scene);
      renderer.refine();
      renderer.picture();
      break;
    } catch (const DeviceFailure&) {
      ++failures;
    }
    ASSERT_EQ(faulty.memory_use().current, 0u) << operations;
  }
  EXPECT_GT(failures, 30);
}

TEST(Picks, ThatAreLeftWhenTheRendererEndsAreAnswered) {
  std::vector<std::future<std::optional<Pick>>> answers(200);
  {
    LiveRenderer live(Device::cpu(), [] {});
    live.submit(two_balls());
    for (auto& answer : answers) answer = live.pick({0.5f, 0.5f});
  }
  for (auto& answer : answers) EXPECT_NO_THROW(answer.get());
}

}  // namespace
}  // namespace glimmer::test
