#include <gtest/gtest.h>

#include "viewer/controls/camera_motion.h"
#include "viewer/controls/navigation.h"

namespace glimmer::viewer {
namespace {

using Kind = InputEvent::Kind;

/// Where a point appears: right and up from the picture's centre, in picture heights.
Vec2 project(const Camera& camera, Vec3 point) {
  const CameraAxes axes = camera_axes(camera);
  const Vec3 offset = point - camera.eye;
  const float height = 2.0f * dot(offset, axes.forward) * std::tan(0.5f * glm::radians(camera.fov));
  return Vec2(dot(offset, axes.right), dot(offset, axes.up)) / height;
}

float reach(const Camera& camera) { return distance(camera.eye, camera.target); }

class CameraMoves : public testing::TestWithParam<Camera> {
 protected:
  const Camera& start = GetParam();
  const float tolerance = 1e-3f * reach(start);
};

INSTANTIATE_TEST_SUITE_P(Cameras, CameraMoves,
                         testing::Values(Camera{}, Camera{.eye = {3, 2, 4}, .mirrored = true},
                                         Camera{.eye = {4, -6, 2}, .target = {1, 1, 1}, .up = {0, 0, 2}},
                                         Camera{.eye = {2e-3f, 1e-3f, 0}, .up = {0, -1, 0}, .fov = 90},
                                         Camera{.eye = {1e5f, 2e4f, 0}, .target = {0, 0, 5e4f}}));

TEST(NearClip, StaysWhereItWasAsTheCameraMovesIn) {
  const Camera camera{.eye = {0, 0, 5}, .near_clip = 2.0f};
  EXPECT_EQ(translate(camera, {0, 0, -0.5f}).near_clip, 1.5f);
  EXPECT_EQ(translate(camera, {1, 0, 3}).near_clip, 2.0f);
  EXPECT_EQ(dolly(camera, 0.5f).near_clip, 0.0f);
}

TEST_P(CameraMoves, LookingRightAndUpMovesTheSceneLeftAndDown) {
  const Camera turned = look_around(start, {0.1f, 0.1f});
  EXPECT_EQ(turned.eye, start.eye);
  EXPECT_LT(project(turned, start.target).x, -0.01f);
  EXPECT_LT(project(turned, start.target).y, -0.01f);
}

TEST_P(CameraMoves, AWholeOrbitKeepsItsHeightAndReturns) {
  Camera camera = start;
  for (int step = 0; step < 36; ++step) {
    camera = orbit(camera, {kPi / 18.0f, 0.0f});
    EXPECT_NEAR(dot(camera.eye - start.eye, normalize(start.up)), 0.0f, tolerance);
    EXPECT_EQ(distance(camera.eye, start.eye) < tolerance, step == 35);
  }
  EXPECT_EQ(camera.target, start.target);
}

TEST_P(CameraMoves, OrbitingNeverFlipsOverAPole) {
  for (const float pitch : {0.3f, -0.3f}) {
    Camera camera = start;
    for (int step = 0; step < 20; ++step) camera = orbit(camera, {0.0f, pitch});
    EXPECT_GT(dot(camera_axes(camera).right, camera_axes(start).right), 0.99f);
    EXPECT_GT(std::abs(dot(camera_axes(camera).forward, normalize(start.up))), 0.99f);
  }
}

TEST_P(CameraMoves, PanningKeepsTheTargetUnderThePointer) {
  const Vec2 shift(0.25f, -0.125f);
  EXPECT_LT(distance(project(pan(start, shift), start.target), shift), 1e-3f);
}

TEST_P(CameraMoves, ZoomingKeepsTheSamePlaneInFocus) {
  Camera focused = start;
  focused.focus_distance = reach(start);
  const Camera nearer = dolly(focused, 0.5f);
  EXPECT_NEAR(reach(nearer), 0.5f * reach(start), tolerance);
  EXPECT_NEAR(nearer.focus_distance, reach(nearer), tolerance);
}

TEST_P(CameraMoves, EndlessZoomingKeepsTheDirectionAndCanBeUndone) {
  Camera camera = start;
  for (int notch = 0; notch < 500; ++notch) camera = dolly(camera, 0.5f);
  EXPECT_GT(dot(camera_axes(camera).forward, camera_axes(start).forward), 0.999f);
  EXPECT_GT(camera.focus_distance, 0.0f);
  EXPECT_GT(reach(dolly(camera, 2.0f)), 1.5f * reach(camera));
}

TEST_P(CameraMoves, FlyingFollowsThePictureAndTheUpVector) {
  const float step = 0.1f * reach(start);
  EXPECT_LT(project(fly(start, {step, 0, 0}), start.target).x, -0.01f);
  EXPECT_NEAR(dot(fly(start, {0, step, 0}).eye - start.eye, normalize(start.up)), step, tolerance);
  EXPECT_NEAR(distance(fly(start, {0, 0, step}).eye, start.target), 9.0f * step, tolerance);
}

TEST(DegenerateCamera, StillMoves) {
  for (const Camera& camera : {Camera{.eye = {0, 5, 0}}, Camera{.eye = Vec3(0)}, Camera{.up = Vec3(0)}}) {
    const Camera moved = orbit(camera, {0.3f, 0.3f});
    EXPECT_TRUE(is_finite(moved.eye));
    EXPECT_NE(moved.eye, camera.eye);
  }
}

TEST(FlyingSpeed, ScalesWithTheSceneButNotWithAVastGround) {
  const auto speed = [](float distance, float extent) {
    return flying_speed({.eye = {0, 0, distance}}, {Vec3(0.0f), Vec3(extent)});
  };
  EXPECT_FLOAT_EQ(speed(5000.0f, 2000.0f), 1000.0f * speed(5.0f, 2.0f));
  EXPECT_EQ(speed(5.0f, 500.0f), speed(5.0f, 5.0f));
  EXPECT_GT(flying_speed({}, Bounds{}), 0.0f);
}

class Navigating : public testing::Test {
 protected:
  std::optional<Vec2> send(const InputEvent& event) { return navigation.handle(event, context, camera); }

  std::optional<Vec2> drag(int button, Vec2 pixels, bool shift = false) {
    send({.kind = Kind::ButtonDown, .code = button, .pointer = Vec2(100.0f), .shift = shift});
    send({.kind = Kind::Move, .pointer = 100.0f + pixels});
    return send({.kind = Kind::ButtonUp, .code = button, .pointer = 100.0f + pixels});
  }

  float flown_in_a_moment() {
    Camera moved = camera;
    navigation.advance(0.1f, context, moved);
    return distance(moved.eye, camera.eye);
  }

  const NavigationContext context{{Vec3(-1.0f), Vec3(1.0f)}, {400, 400}};
  Navigation navigation;
  Camera camera;
};

TEST_F(Navigating, AShakyClickPicksAndLeavesTheCameraAlone) {
  EXPECT_EQ(drag(GLFW_MOUSE_BUTTON_LEFT, {2, 1}), Vec2(100.0f));
  EXPECT_EQ(camera, Camera{});
}

TEST_F(Navigating, ADragOrbitsAndPicksNothing) {
  EXPECT_FALSE(drag(GLFW_MOUSE_BUTTON_LEFT, {50, 50}));
  EXPECT_LT(camera.eye.x, 0.0f);
  EXPECT_GT(camera.eye.y, 0.0f);
  EXPECT_EQ(camera.target, Camera{}.target);
}

TEST_F(Navigating, MiddleAndShiftDragsPan) {
  drag(GLFW_MOUSE_BUTTON_MIDDLE, {50, 0});
  drag(GLFW_MOUSE_BUTTON_LEFT, {0, 100}, true);
  EXPECT_LT(distance(project(camera, Vec3(0.0f)), Vec2(0.125f, -0.25f)), 1e-4f);
}

TEST_F(Navigating, ATapBetweenTwoFramesStillFlies) {
  send({.kind = Kind::KeyDown, .code = GLFW_KEY_W});
  send({.kind = Kind::KeyUp, .code = GLFW_KEY_W});
  EXPECT_LT(camera.eye.z, Camera{}.eye.z);
  EXPECT_EQ(flown_in_a_moment(), 0.0f);
}

TEST_F(Navigating, TheWheelAndShiftChangeTheSpeedOfFlight) {
  send({.kind = Kind::KeyDown, .code = GLFW_KEY_D});
  const float usual = flown_in_a_moment();
  send({.kind = Kind::Wheel, .notches = 2});
  const float faster = flown_in_a_moment();
  send({.kind = Kind::KeyDown, .code = GLFW_KEY_LEFT_SHIFT, .shift = true});
  EXPECT_GT(faster, 1.2f * usual);
  EXPECT_GT(flown_in_a_moment(), 2.0f * faster);
  EXPECT_FLOAT_EQ(reach(camera), reach(Camera{}));
}

TEST_F(Navigating, ShortcutsDoNotFly) {
  send({.kind = Kind::KeyDown, .code = GLFW_KEY_S, .control = true});
  EXPECT_FALSE(navigation.flying());
  EXPECT_EQ(camera, Camera{});
}

}  // namespace
}  // namespace glimmer::viewer
