// A gizmo is judged by what a user sees: what is grabbed stays under the pointer.
#include "viewer/objects/gizmo.h"

#include <gtest/gtest.h>

#include "support/scenes.h"
#include "viewer/objects/pose.h"

namespace glimmer::viewer {
namespace {

using Part = Handle::Kind;

float difference(const Mat3& a, const Mat3& b) {
  return distance(a[0], b[0]) + distance(a[1], b[1]) + distance(a[2], b[2]);
}

/// Under a parent that turns, mirrors and stretches, and through each kind of camera.
class Gizmos : public testing::TestWithParam<int> {
 protected:
  Gizmos() {
    gizmo.view = {
        {.eye = {5, 4, 7}, .mirrored = GetParam() == 2, .orthographic = GetParam() == 1, .shift = {0.1f, 0}},
        {800, 600}};
    gizmo.radius = 90.0f;
    gizmo.parent = translation({0.5f, 0, -1}) * rotation({1, 2, 3}, 50.0f) * scaling({-2.0f, 1.0f, 0.5f});
    gizmo.local = translation({0.2f, 0.1f, 0.4f}) * rotation({0, 1, 1}, 20.0f);
    gizmo.center = {0.1f, 0.3f, 0.0f};
  }

  Vec2 pixel(Vec3 position) const { return gizmo.view.pixel(position).value(); }
  Transform to_world() const { return gizmo.parent * gizmo.local; }

  /// The node's transform to the world after a drag between the pixels of these two positions.
  Transform dragged(Part kind, int axis, Vec3 from, Vec3 to, bool snaps = false) const {
    return gizmo.parent * gizmo.drag({kind, axis}, pixel(from), pixel(to), snaps).value();
  }

  Gizmo gizmo;
};

INSTANTIATE_TEST_SUITE_P(Cameras, Gizmos, testing::Values(0, 1, 2));

TEST_P(Gizmos, MovingFollowsThePointerAlongAnAxisOrInAPlane) {
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 along = Mat3(1.0f)[axis];
    const Vec3 drag = gizmo.pivot() + 0.5f * along;
    const Transform slid = dragged(Part::Axis, axis, drag, drag + 1.23f * along);
    EXPECT_LT(distance(slid.translation, to_world().translation + 1.23f * along), 1e-4f);
    EXPECT_EQ(slid.linear, to_world().linear);

    const Vec3 across = (Vec3(1.0f) - along) * Vec3(0.7f, -0.4f, 0.9f);
    const Transform pushed = dragged(Part::Plane, axis, gizmo.pivot(), gizmo.pivot() + across);
    EXPECT_LT(distance(pushed.translation, to_world().translation + across), 1e-4f);
  }
  const Transform freed = dragged(Part::Center, 0, gizmo.pivot(), {1, 2, 0});
  EXPECT_LT(glm::distance(pixel(transform_point(freed, gizmo.center)), pixel({1, 2, 0})), 0.01f);
}

TEST_P(Gizmos, RotatingTurnsItInTheWorldAboutItsMiddle) {
  gizmo.mode = GizmoMode::Rotate;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 spoke = Mat3(1.0f)[(axis + 1) % 3];
    const Vec3 turned = rotation(Mat3(1.0f)[axis], 40.0f).linear * spoke;
    for (const auto& [snaps, degrees] : {std::pair{false, 40.0f}, {true, 45.0f}}) {
      const Transform after = dragged(Part::Ring, axis, gizmo.pivot() + spoke, gizmo.pivot() + turned, snaps);
      EXPECT_LT(difference(after.linear, (rotation(Mat3(1.0f)[axis], degrees) * to_world()).linear), 1e-3f);
      EXPECT_LT(distance(transform_point(after, gizmo.center), gizmo.pivot()), 1e-4f);
    }
  }
}

TEST_P(Gizmos, TheNearSideOfARingSeenEdgeOnFollowsThePointer) {
  gizmo = {GizmoMode::Rotate, gizmo.view, gizmo.radius};
  gizmo.view.camera.eye = {0, 0, 7};
  const Transform after = dragged(Part::Ring, 1, {0, 0, 0}, {0.3f, 0, 0});
  EXPECT_GT(after.linear[2].x, 0.2f);
  EXPECT_NEAR(after.linear[1].y, 1.0f, 1e-6f);
}

TEST_P(Gizmos, ScalingStretchesOneOfItsOwnAxesAboutItsMiddle) {
  gizmo.mode = GizmoMode::Scale;
  const Vec3 along = normalize(to_world().linear[1]);
  const Transform after = dragged(Part::Axis, 1, gizmo.pivot() + 0.5f * along, gizmo.pivot() + 1.5f * along);
  EXPECT_LT(difference(after.linear, (to_world() * scaling({1, 3, 1})).linear), 1e-3f);
  EXPECT_LT(distance(transform_point(after, gizmo.center), gizmo.pivot()), 1e-4f);
  const Transform crossed = dragged(Part::Axis, 1, gizmo.pivot() + along, gizmo.pivot() - along);
  EXPECT_GT(dot(crossed.linear[1], along), 0.0f) << "it must neither vanish nor turn inside out";
}

TEST_P(Gizmos, EachHandleCanBeGrabbedWhereItIsDrawn) {
  const std::vector<Handle> handles = gizmo.handles();
  ASSERT_EQ(handles.size(), 7u);
  for (const Handle& handle : handles) {
    const Vec2 middle = 0.5f * (handle.points.front() + handle.points[handle.points.size() / 2]);
    EXPECT_EQ(handle_at(handles, middle, 9.0f), &handle);
  }
  EXPECT_EQ(handle_at(handles, pixel(gizmo.pivot()) + Vec2(120.0f), 9.0f), nullptr);
}

TEST_P(Gizmos, WhatCannotBeDraggedIsNotOffered) {
  const Vec3 pivot = gizmo.pivot();
  gizmo.view.camera.eye = pivot + Vec3(0, 0, 5);
  gizmo.view.camera.target = pivot;
  EXPECT_EQ(gizmo.handles().size(), 4u) << "the centre, x, y and their plane";
  gizmo.parent.linear = Mat3(0.0f);
  EXPECT_FALSE(gizmo.drag({Part::Axis, 0}, {400, 300}, {450, 300}, false));
  gizmo.view.camera.target = pivot + Vec3(0, 0, 9);
  EXPECT_TRUE(gizmo.handles().empty());
}

TEST(Poses, AnyTransformSurvivesBeingShownAsNumbers) {
  Random random(4);
  std::vector<Transform> transforms{scaling({0, 1, 2}), scaling({0, 0, 0}), scaling({1, -1, 1}),
                                    rotation({0, 1, 0}, 30.0f) * rotation({1, 0, 0}, 90.0f)};
  while (transforms.size() < 200) transforms.push_back(test::random_transform(random, 3.0f));
  for (const Transform& transform : transforms) {
    const Transform again = to_transform(to_pose(transform));
    EXPECT_LT(difference(again.linear, transform.linear), 1e-3f);
    EXPECT_EQ(again.translation, transform.translation);
  }
  const Pose pose = to_pose(rotation({0, 1, 0}, 120.0f) * rotation({0, 0, 1}, -10.0f) * scaling({2, 3, 4}));
  EXPECT_LT(distance(pose.degrees, Vec3(0, 120, -10)), 1e-3f);
  EXPECT_LT(distance(pose.scale, Vec3(2, 3, 4)), 1e-5f);
}

}  // namespace
}  // namespace glimmer::viewer
