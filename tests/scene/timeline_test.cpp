#include "glimmer/scene/timeline.h"

#include <gtest/gtest.h>

#include "glimmer/scene/camera_flight.h"
#include "glimmer/scene/recipes.h"

namespace glimmer {
namespace {

Camera looking(Vec3 eye, Vec3 direction) { return {.eye = eye, .target = eye + direction}; }
Camera standing_at(Vec3 eye) { return looking(eye, {0, 0, -1}); }

/// Uneven in time and in distance, with every field changing.
CameraPath winding_path(Pacing pacing) {
  CameraPath path{.keys = {{0.0f, looking({0, 1, 5}, {0, -1, -4})},
                           {0.5f, looking({2, 2, 4}, {-3, -2, -1})},
                           {3.0f, looking({3, 1, -3}, {-1, 1, 2})},
                           {4.0f, looking({-4, 3, -2}, {2, -3, 0})}},
                  .pacing = pacing};
  for (auto& [time, camera] : path.keys) {
    camera.fov = 30.0f + 3.0f * time * time;
    camera.aperture = 0.1f * time;
    camera.focus_distance = 9.0f - 2.0f * time;
    camera.shift = {0.1f * time, -0.02f * time * time};
  }
  return path;
}

std::vector<float> numbers_of(const Camera& camera) {
  const auto [right, up, forward] = camera_axes(camera);
  return {
      camera.eye.x,   camera.eye.y,  camera.eye.z, forward.x,         forward.y,       forward.z,
      up.x,           up.y,          up.z,         0.1f * camera.fov, camera.aperture, camera.focus_distance,
      camera.shift.x, camera.shift.y};
}

float speed_at(const CameraFlight& flight, float time, float step) {
  return distance(flight.at(time).eye, flight.at(time + step).eye) / step;
}

Scene following(CameraPath path) {
  Scene scene;
  scene.playback.path = scene.camera_paths.push_back(std::move(path));
  return scene;
}

TEST(CameraFlight, PassesEachKeyWithoutAJumpOrAKink) {
  constexpr float kStep = 1e-3f;
  for (const Pacing pacing : {Pacing::ByKeys, Pacing::Eased, Pacing::ConstantSpeed}) {
    const CameraPath path = winding_path(pacing);
    const CameraFlight flight(path);
    EXPECT_EQ(flight.at(-1.0f), path.keys.front().camera);
    EXPECT_EQ(flight.at(4.0f), path.keys.back().camera);
    EXPECT_EQ(flight.at(9.0f), path.keys.back().camera);
    for (const size_t key : {1, 2}) {
      const float time = pacing == Pacing::ConstantSpeed ? flight.arrivals()[key] : path.keys[key].time;
      EXPECT_EQ(flight.at(time), path.keys[key].camera);
      const std::vector<float> before = numbers_of(flight.at(time - kStep));
      const std::vector<float> at = numbers_of(flight.at(time));
      const std::vector<float> after = numbers_of(flight.at(time + kStep));
      for (size_t index = 0; index < at.size(); ++index)
        EXPECT_NEAR((at[index] - before[index]) / kStep, (after[index] - at[index]) / kStep, 0.05f) << index;
    }
  }
}

TEST(CameraFlight, KeysOnASteadyFlightGiveThatFlightHoweverTheyAreSpaced) {
  const auto steady = [](float time) {
    return looking(time * Vec3(1, 2, -3), {std::sin(0.9f * time), -0.5f, std::cos(0.9f * time)});
  };
  CameraPath path;
  for (const float time : {0.0f, 0.2f, 3.0f, 3.5f, 6.0f, 9.0f}) path.keys.push_back({time, steady(time)});
  const CameraFlight flight(path);
  for (int frame = 0; frame < 90; ++frame) {
    const Camera camera = flight.at(0.1f * frame);
    EXPECT_LT(distance(camera.eye, steady(0.1f * frame).eye), 1e-4f);
    EXPECT_LT(distance(camera.target, steady(0.1f * frame).target), 1e-4f);
  }
}

TEST(CameraFlight, RestsBetweenEqualKeysAndNeverOvershoots) {
  CameraPath path;
  for (const auto& [time, x] :
       {std::pair{0.0f, 0.0f}, {0.1f, 9.0f}, {5.0f, 10.0f}, {7.0f, 10.0f}, {7.2f, 0.0f}})
    path.keys.push_back({time, standing_at({x, 0, 0})});
  path.keys[3].camera.fov = 80.0f;
  const CameraFlight flight(path);
  for (int step = 0; step < 700; ++step) {
    const Camera camera = flight.at(0.01f * step);
    EXPECT_GE(flight.at(0.01f * (step + 1)).eye.x, camera.eye.x - 1e-5f);
    EXPECT_TRUE(step < 500 || camera.eye.x == 10.0f);
    EXPECT_TRUE(camera.fov >= 40.0f && camera.fov <= 80.0f);
  }
}

TEST(CameraFlight, EasingTwoKeysIsTheSmoothStep) {
  const CameraFlight flight(
      {.keys = {{0.0f, standing_at({0, 0, 0})}, {2.0f, standing_at({1, 0, 0})}}, .pacing = Pacing::Eased});
  for (const float share : {0.01f, 0.25f, 0.5f, 0.99f})
    EXPECT_NEAR(flight.at(2.0f * share).eye.x, share * share * (3.0f - 2.0f * share), 1e-6f);
}

TEST(CameraFlight, ConstantSpeedIsConstant) {
  const CameraFlight flight(winding_path(Pacing::ConstantSpeed));
  const float first = speed_at(flight, 0.0f, 0.01f);
  for (int step = 1; step < 400; ++step)
    EXPECT_NEAR(speed_at(flight, 0.01f * step, 0.01f) / first, 1.0f, 2e-3f);
}

TEST(CameraFlight, ConstantSpeedKeepsTheTimeOfATurnOnTheSpot) {
  const CameraFlight flight({.keys = {{0.0f, standing_at({0, 0, 0})},
                                      {3.0f, standing_at({1, 0, 0})},
                                      {5.0f, looking({1, 0, 0}, {1, 0, 0})},
                                      {6.0f, looking({4, 0, 0}, {1, 0, 0})}},
                             .pacing = Pacing::ConstantSpeed});
  EXPECT_NEAR(flight.at(0.5f).eye.x, 0.5f, 1e-5f);
  EXPECT_LT(distance(camera_axes(flight.at(2.0f)).forward, normalize(Vec3(1, 0, -1))), 1e-5f);
  EXPECT_NEAR(flight.at(4.5f).eye.x, 2.5f, 1e-5f);
}

TEST(CameraFlight, TheHorizonStaysLevelWhateverIsUp) {
  for (const Vec3 up : {Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
    CameraPath path = winding_path(Pacing::ByKeys);
    for (CameraKey& key : path.keys) key.camera.up = up;
    const CameraFlight flight(path);
    for (int step = 0; step < 40; ++step) EXPECT_EQ(flight.at(0.1f * step).up, up);
  }
}

TEST(CameraFlight, PitchesThroughStraightDownAndOnRoundALoop) {
  const auto pitched = [](float degrees, bool mirrored) {
    const Mat3 turn = rotation({1, 0, 0}, -degrees).linear;
    return Camera{.eye = Vec3(0.0f), .target = -turn[2], .up = turn[1], .mirrored = mirrored};
  };
  for (const bool mirrored : {false, true}) {
    CameraPath path;
    for (const float degrees : {0.0f, 90.0f, 180.0f, 250.0f})
      path.keys.push_back({degrees, pitched(degrees, mirrored)});
    for (int degrees = 1; degrees < 250; degrees += 4) {
      const CameraAxes axes = camera_axes(CameraFlight(path).at(degrees));
      EXPECT_LT(distance(axes.forward, camera_axes(pitched(degrees, mirrored)).forward), 1e-5f) << degrees;
      EXPECT_LT(distance(axes.right, camera_axes(pitched(degrees, mirrored)).right), 1e-5f) << degrees;
    }
  }
}

TEST(CameraFlight, KeysAtTheSameTimeMakeACut) {
  for (const Pacing pacing : {Pacing::ByKeys, Pacing::ConstantSpeed}) {
    const CameraFlight flight({.keys = {{0.0f, standing_at({0, 0, 0})},
                                        {1.0f, standing_at({1, 0, 0})},
                                        {1.0f, standing_at({7, 0, 0})},
                                        {2.0f, standing_at({8, 0, 0})}},
                               .pacing = pacing});
    EXPECT_NEAR(flight.at(0.9f).eye.x, 0.9f, 1e-5f);
    EXPECT_NEAR(flight.at(1.1f).eye.x, 7.1f, 1e-5f);
  }
}

TEST(Timeline, APathRunsToItsLastKeyAndShowsIt) {
  Scene scene = following({.keys = {{0.0f, {}}, {0.7f, standing_at({1, 0, 0})}}});
  EXPECT_EQ(duration_of(scene), 0.7f);
  EXPECT_EQ(frame_count(scene), 22u);  // Although 0.7f is a little less than 21 / 30.
  scene.playback.path = kNone;
  EXPECT_EQ(frame_count(scene), 1u);
  EXPECT_EQ(scene_at(scene, 0.5f).camera, scene.camera);
  EXPECT_EQ(scene_at(scene, 0.5f).playback.time, 0.5f);
  EXPECT_EQ(frame_count(following({})), 1u);
}

TEST(Timeline, TheCameraMovesForAsLongAsTheShutterIsOpen) {
  Scene scene = following({.keys = {{0.0f, standing_at({0, 0, 0})}, {2.0f, standing_at({12, 0, -6})}}});
  EXPECT_EQ(scene_at(scene, 1.0f).camera.motion, CameraMotion{});
  scene.playback.shutter = 0.5f;
  EXPECT_LT(distance(scene_at(scene, 1.0f).camera.motion.travel, Vec3(0.1f, 0.0f, 0.05f)), 1e-5f);
  EXPECT_EQ(scene_at(scene, 2.0f).camera.motion, CameraMotion{});
}

TEST(Timeline, AnOrbitCirclesTheSubjectAndLeavesOutTheFrameThatWouldRepeat) {
  const Vec3 middle(3, 1, -2);
  Scene scene;
  scene.nodes.push_back({.transform = translation(middle),
                         .geometry = scene.geometries.push_back(make_geometry(SphereRecipe{1.0f}))});
  scene.camera = {.eye = middle + Vec3(0, 0, 4), .target = middle};
  set_turntable(scene, TurntableKind::Orbit);
  ASSERT_EQ(frame_count(scene), 180u);
  EXPECT_EQ(scene_at(scene, 0.0f).camera, scene.camera);
  EXPECT_EQ(scene_at(scene, 180 / 30.0f).camera, scene.camera);
  EXPECT_LT(distance(scene_at(scene, 1.5f).camera.eye, middle + Vec3(-4, 0, 0)), 1e-4f);

  scene.playback.shutter = 1.0f;  // The last frame's shutter closes on the first frame's view.
  EXPECT_NEAR(length(scene_at(scene, 179 / 30.0f).camera.motion.turn), glm::radians(2.0f), 1e-4f);

  set_turntable(scene, TurntableKind::Spin);
  EXPECT_EQ(frame_count(scene), 180u);
  EXPECT_EQ(scene_at(scene, 1.5f).camera, scene.camera);
}

}  // namespace
}  // namespace glimmer
