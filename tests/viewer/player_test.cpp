// Playing a scene, and editing and recording its camera paths.
#include "viewer/motion/player.h"

#include <gmock/gmock.h>

#include "glimmer/scene/camera_flight.h"
#include "glimmer/scene/timeline.h"
#include "viewer/editor/history.h"
#include "viewer/motion/camera_edits.h"
#include "viewer/motion/simplify_path.h"

namespace glimmer::viewer {
namespace {

using testing::ElementsAre;
using testing::FloatNear;

constexpr float kFps = 30.0f;

Camera at_x(float x) { return {.eye = {x, 0, 5}, .target = {x, 0, 0}}; }

class Playing : public testing::Test {
 protected:
  Playing() { reopen(); }

  void reopen() {
    history.reset(document);
    player.reset();
    run(0.0f);
  }

  void open_with_path(const Camera& end) {
    add_path(scene, {{0.0f, at_x(0.0f)}, {2.0f, end}});
    reopen();
  }

  /// What the viewer does for a frame.
  void run(float seconds) {
    player.advance(seconds);
    if (player.update()) history.mark_camera_played(scene.camera);
    history.commit(document);
  }

  Document document;
  Scene& scene = document.scene;
  Player player{scene};
  History history;
};

TEST_F(Playing, FollowsTheClockSkipsFramesAndRestsAtTheEnd) {
  open_with_path(at_x(6.0f));
  EXPECT_TRUE(player.timeline_shown);
  player.play();
  run(0.51f);
  EXPECT_EQ(scene.playback.time, 0.5f);
  EXPECT_NEAR(scene.camera.eye.x, 1.5f, 1e-5f);
  EXPECT_NEAR(player.seconds_until_next_frame(), 16.0 / 30.0 - 0.51, 1e-6);
  run(2.5f);
  EXPECT_EQ(scene.playback.time, 1.0f);

  player.loops = false;
  run(60.0f);
  EXPECT_EQ(scene.camera, at_x(6.0f));
  EXPECT_EQ(player.seconds_until_next_frame(), kInfinity);
  player.play();
  EXPECT_EQ(scene.playback.time, 0.0f);
}

TEST_F(Playing, IsNoEditEvenIfOnlyTheLensChanges) {
  Camera zoomed = at_x(0.0f);
  zoomed.fov = 20.0f;
  open_with_path(zoomed);
  player.play();
  run(1.0f);
  EXPECT_FLOAT_EQ(scene.camera.fov, 30.0f);
  EXPECT_FALSE(history.unsaved() || history.can_undo());
}

TEST_F(Playing, UndoingAKeyKeepsTheTimeAndMovesTheCameraWithThePath) {
  open_with_path(at_x(6.0f));
  move_key(scene.camera_paths.edit(0), 1, 4.0f, kFps);
  run(0.0f);
  player.seek(1.0f);
  run(0.0f);
  EXPECT_NEAR(scene.camera.eye.x, 1.5f, 1e-5f);
  history.undo(document);
  run(0.0f);
  EXPECT_EQ(scene.playback.time, 1.0f);
  EXPECT_NEAR(scene.camera.eye.x, 3.0f, 1e-5f);
  EXPECT_TRUE(history.can_redo() && !history.unsaved());
}

TEST_F(Playing, FlyingTakesOverWhereThePathWasAndEndsTheBlur) {
  scene.playback.shutter = 1.0f;
  open_with_path(at_x(6.0f));
  player.play();
  run(1.0f);
  EXPECT_NEAR(player.scene_to_show().camera.motion.travel.x, 0.1f, 1e-5f);
  scene.camera.eye.y += 1.0f;
  const Camera flown = scene.camera;
  run(0.5f);
  EXPECT_EQ(player.scene_to_show().camera, flown);
  EXPECT_EQ(flown.motion, CameraMotion{});
  EXPECT_TRUE(player.playing() && !player.follows_path());
}

TEST_F(Playing, AnOrbitGoesOnFromWhereverTheCameraIsMovedAndIsSavedByItsStart) {
  const Camera start = scene.camera;
  set_turntable(scene, TurntableKind::Orbit);
  player.rewind();
  player.play();
  for (int frame = 0; frame < 45; ++frame) run(1.0f / kFps);
  EXPECT_LT(distance(scene.camera.eye, Vec3(-5, 0, 0)), 1e-5f);
  EXPECT_EQ(player.scene_to_save().camera, start);

  scene.camera.eye = {-2, 1, 0};
  run(1.5f);
  EXPECT_LT(distance(scene.camera.eye, Vec3(0, 1, -2)), 1e-5f);
  scene = player.scene_to_save();
  EXPECT_LT(distance(scene.camera.eye, Vec3(0, 1, 2)), 1e-5f);
  reopen();
  EXPECT_LT(distance(scene.camera.eye, Vec3(0, 1, -2)), 1e-5f);
}

TEST_F(Playing, ARecordingLeavesOutTheWaitsAtItsEndsAndIsOneStep) {
  player.start_recording();
  run(3.0f);
  EXPECT_FALSE(player.finish_recording());

  player.start_recording();
  for (int frame = -100; frame < 200; ++frame) {
    scene.camera = at_x(0.1f * std::clamp(frame, 0, 60));
    run(1.0f / kFps);
  }
  EXPECT_FALSE(history.unsaved());
  ASSERT_TRUE(player.finish_recording());
  run(0.0f);
  EXPECT_THAT(arrival_times(*chosen_path(scene)), ElementsAre(0.0f, 2.0f));
  EXPECT_EQ(scene.camera, at_x(6.0f));
  history.undo(document);
  EXPECT_TRUE(scene.camera_paths.empty());
}

TEST(PathSimplification, AFewKeysFollowAWindingFlight) {
  std::vector<CameraKey> samples;
  for (int frame = 0; frame <= 600; ++frame) {
    const float time = frame / kFps;
    const Vec3 eye(5.0f * std::sin(0.5f * time), std::min(time, 4.0f), 5.0f * std::cos(0.5f * time));
    samples.push_back({time, {.eye = eye}});
  }
  const CameraPath path{.keys = simplify_path(samples)};
  EXPECT_LT(path.keys.size(), 30u);
  const CameraFlight flight(path);
  for (const auto& [time, camera] : samples)
    EXPECT_LE(distance(flight.at(time).eye, camera.eye), kSimplifyTolerance * length(camera.eye));
}

TEST(PathEdits, AKeyGoesAtThePlayheadOrAfterTheOneThatIsThere) {
  CameraPath path;
  EXPECT_EQ(add_key(path, at_x(0.0f), 0.0f, kFps), 0u);
  EXPECT_EQ(add_key(path, at_x(1.0f), 0.0f, kFps), 1u);
  EXPECT_EQ(add_key(path, at_x(2.0f), 0.01f, kFps), 1u);
  EXPECT_EQ(add_key(path, at_x(3.0f), 5.0f, kFps), 3u);
  EXPECT_THAT(arrival_times(path), ElementsAre(0.0f, 1.0f, 2.0f, 5.0f));
  EXPECT_EQ(key_at(path, 1.5f, kFps), kNone);

  move_key(path, 1, 9.0f, kFps);
  EXPECT_FLOAT_EQ(path.keys[1].time, 59.0f / kFps);
}

TEST(PathEdits, AtConstantSpeedTimesAreThoseAtWhichTheCameraPasses) {
  CameraPath path{.keys = {{0.0f, at_x(0.0f)}, {1.0f, at_x(3.0f)}, {4.0f, at_x(4.0f)}},
                  .pacing = Pacing::ConstantSpeed};
  EXPECT_EQ(key_at(path, 3.0f, kFps), 1u);
  EXPECT_EQ(add_key(path, at_x(2.0f), 2.0f, kFps), 1u);
  move_key(path, 1, 1.0f, kFps);
  EXPECT_THAT(arrival_times(path),
              ElementsAre(0.0f, FloatNear(1.0f, 1e-4f), FloatNear(1.5f, 1e-4f), FloatNear(2.0f, 1e-4f)));
}

TEST(PathEdits, PathsHaveNamesOfTheirOwn) {
  Scene scene;
  add_path(scene);
  add_path(scene);
  EXPECT_EQ(chosen_path(scene)->name, "Path 2");
  choose_path(scene, 0);
  remove_chosen_path(scene);
  EXPECT_EQ(chosen_path(scene), nullptr);
  EXPECT_EQ(scene.camera_paths[0].name, "Path 2");
}

}  // namespace
}  // namespace glimmer::viewer
