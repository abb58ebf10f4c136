// Each view is judged by where the renderer's own camera shows things.
#include "viewer/controls/views.h"

#include <algorithm>

#include <gtest/gtest.h>

#include "glimmer/engine/projection.h"
#include "viewer/controls/camera_motion.h"
#include "viewer/controls/navigation.h"
#include "viewer/editor/layout.h"

namespace glimmer::viewer {
namespace {

using Kind = InputEvent::Kind;

constexpr ImageSize kSize{3, 4};

Vec2 seen_at(const Camera& camera, Vec3 point) {
  return Projection{camera, kSize}.pixel(point).value_or(Vec2(kInfinity)) / Vec2(kSize.width, kSize.height);
}

float height_covered(const Camera& camera) {
  return kSize.height * Projection{camera, kSize}.pixel_size(camera.target);
}

class Views : public testing::TestWithParam<Camera> {
 protected:
  const Camera& start = GetParam();
  const Vec3 point{0.5f, 0.3f, -0.4f};
};

INSTANTIATE_TEST_SUITE_P(Cameras, Views,
                         testing::Values(Camera{}, Camera{.eye = {3, 2, 4}, .orthographic = true},
                                         Camera{.eye = {4, -6, 2}, .up = {0, 0.1f, 2}, .mirrored = true},
                                         Camera{.fov = 150, .orthographic = true, .shift = {0.2f, -0.3f}}));

TEST_P(Views, APointThatIsCentredStaysPutWhileOrbiting) {
  const Camera centered = center_on(start, point);
  EXPECT_LT(distance(seen_at(centered, point), seen_at(start, start.target)), 1e-4f);
  EXPECT_LT(distance(seen_at(orbit(centered, {1.0f, 0.4f}), point), seen_at(centered, point)), 1e-4f);
}

TEST_P(Views, JumpingMagnifiesThePointAndFocusesOnIt) {
  const Camera near = jump_to(start, point);
  EXPECT_LT(height_covered(near), 0.5f * height_covered(start));
  EXPECT_NEAR(near.focus_distance, distance(near.eye, point), 1e-4f);
}

TEST_P(Views, AFramedBoxIsAllInViewAndFillsMostOfIt) {
  const Bounds box{{10, 20, 30}, {11, 23, 32}};
  const Camera framed = frame_view(start, box, kSize.aspect());
  float furthest = 0.0f;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec2 seen =
        seen_at(framed, box.lower + Vec3(corner & 1, (corner >> 1) & 1, corner >> 2) * box.size());
    furthest = std::max({furthest, std::abs(seen.x - 0.5f), std::abs(seen.y - 0.5f)});
  }
  EXPECT_LT(furthest, 0.5f);
  EXPECT_GT(furthest, 0.4f);
}

TEST_P(Views, ZoomingScalesThePictureAndANewLensDoesNot) {
  EXPECT_NEAR(height_covered(zoom(start, 0.25f)) / height_covered(start), 0.25f, 1e-4f);
  EXPECT_EQ(zoom(start, 0.25f).eye == start.eye, start.orthographic);
  EXPECT_NEAR(height_covered(change_lens(start, 12.0f)) / height_covered(start), 1.0f, 1e-4f);
}

TEST(AxisViews, HaveTheUsualAxesEvenFarFromTheOrigin) {
  const auto expect_axes = [](Side side, Vec3 right, Vec3 up) {
    const CameraAxes axes = camera_axes(view_from({.eye = {503, 2, 904}, .target = {500, 0, 900}}, side));
    EXPECT_LT(distance(axes.right, right), 1e-3f);
    EXPECT_LT(distance(axes.up, up), 1e-3f);
  };
  expect_axes(Side::Front, {1, 0, 0}, {0, 1, 0});
  expect_axes(Side::Back, {-1, 0, 0}, {0, 1, 0});
  expect_axes(Side::Right, {0, 0, -1}, {0, 1, 0});
  expect_axes(Side::Left, {0, 0, 1}, {0, 1, 0});
  expect_axes(Side::Top, {1, 0, 0}, {0, 0, -1});
  expect_axes(Side::Bottom, {1, 0, 0}, {0, 0, 1});
}

TEST(OrthographicNavigation, ForwardsZoomsAndNeverCutsIntoTheScene) {
  const Camera start{.orthographic = true};
  const NavigationContext context{.picture_size = {400, 400}};
  for (const InputEvent& event : {InputEvent{.kind = Kind::Wheel, .notches = 1},
                                  InputEvent{.kind = Kind::KeyDown, .code = GLFW_KEY_W}}) {
    Camera camera = start;
    Navigation().handle(event, context, camera);
    EXPECT_LT(height_covered(camera), height_covered(start));
    EXPECT_EQ(camera.eye, start.eye);
  }
}

TEST(Walking, StaysLevelWhileLookingDown) {
  Camera camera{.eye = {0, 2, 5}};
  const NavigationContext context{.picture_size = {400, 400}, .eye_height = 2.0f};
  Navigation navigation;
  navigation.handle({.kind = Kind::KeyDown, .code = GLFW_KEY_W}, context, camera);
  navigation.handle({.kind = Kind::KeyDown, .code = GLFW_KEY_E}, context, camera);
  navigation.advance(0.2f, context, camera);
  EXPECT_NEAR(camera.eye.y, 2.0f, 1e-6f);
  EXPECT_LT(camera.eye.z, 4.8f);
}

TEST(Walking, FindsAStairButNotATable) {
  const Camera camera = stand_on({}, {7, 10, 7}, 1.65f);
  EXPECT_EQ(camera.eye, Vec3(0, 11.65f, 5));
  EXPECT_GT(floor_probe(camera, 1.65f).origin.y, 10.25f);
  EXPECT_LT(floor_probe(camera, 1.65f).origin.y, 10.7f);
}

TEST(OutputFrame, FitsAnyRoomAndNeverVanishes) {
  const auto fit_frame = [](ImageSize output, ImageSize room) {
    Layout layout{room, room};
    layout.fit_picture(output);
    return layout.picture;
  };
  EXPECT_EQ(fit_frame({3840, 2160}, {640, 900}), (ImageSize{640, 360}));
  EXPECT_EQ(fit_frame({1000, 2000}, {640, 900}), (ImageSize{450, 900}));
  EXPECT_EQ(fit_frame({32768, 1}, {640, 900}), (ImageSize{640, 1}));
}

}  // namespace
}  // namespace glimmer::viewer
