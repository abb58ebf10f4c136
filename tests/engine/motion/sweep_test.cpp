// The maths of motion: decomposing, blending, bounding, and the camera's way.
#include <gtest/gtest.h>

#include "glimmer/geometry/motion.h"
#include "glimmer/scene/camera_rays.h"
#include "support/scenes.h"

namespace glimmer::test {
namespace {

float difference(const Mat3& a, const Mat3& b) {
  return max_component(transform_magnitudes(a - b, Vec3(1.0f)));
}

TEST(Decomposing, GivesARotationAndASymmetricStretchWhoseProductIsTheTransform) {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const float size = std::array{1e-3f, 1.0f, 1e5f}[round % 3];
    const Transform transform = scaling(Vec3(size)) * random_transform(random, 10.0f);
    const Decomposed parts = decompose(transform);
    ASSERT_LT(difference(compose(parts).linear, transform.linear), 1e-5f * size);
    ASSERT_LT(difference(parts.stretch, transpose(parts.stretch)), 1e-4f * size);
    ASSERT_NEAR(length(parts.rotation), 1.0f, 1e-6f);
  }
  const Transform flat = scaling({1.0f, 0.0f, 2.0f});
  EXPECT_EQ(compose(decompose(flat)), flat);
}

TEST(Decomposing, ABlendTurnsEvenlyWithoutShrinking) {
  const Vec3 axis(1.0f, 2.0f, -3.0f);
  const auto pose = [&](float share) {
    return translation({share, 0.0f, 0.0f}) * rotation(axis, 100.0f + 170.0f * share) *
           scaling({1.0f + share, 2.0f, 0.5f});
  };
  for (const float share : {0.0f, 0.1f, 0.5f, 0.8f, 1.0f}) {
    const Transform blended = compose(blend(decompose(pose(0.0f)), decompose(pose(1.0f)), share));
    EXPECT_LT(difference(blended.linear, pose(share).linear), 1e-5f);
    EXPECT_EQ(blended.translation, pose(share).translation);
  }
}

TEST(SweptBounds, HoldEveryCornerAtEveryTimeAndLittleMore) {
  Random random(2);
  for (int round = 0; round < 300; ++round) {
    const std::array keys{decompose(random_transform(random, 1.0f)),
                          decompose(random_transform(random, 1.0f))};
    const Vec3 center = 3.0f * random_direction(random);
    const Bounds box =
        padded({center, center}, magnitudes(random_direction(random)) * Vec3(4.0f, 0.1f, 0.1f));
    Bounds visited;
    for (int step = 0; step <= 500; ++step) {
      const Transform now = transform_at(keys.data(), {0, 1}, {static_cast<float>(step) / 500.0f});
      for (int corner = 0; corner < 8; ++corner) {
        const Vec3 point =
            transform_point(now, mix(box.lower, box.upper, glm::bvec3(corner & 1, corner & 2, corner & 4)));
        visited = merge(visited, Bounds{point, point});
      }
    }
    const Bounds swept = swept_bounds(keys.data(), {0, 1}, box);
    ASSERT_LE(max_component(max(swept.lower - visited.lower, visited.upper - swept.upper)), 0.0f);
    ASSERT_LT(length(swept.size()), 1.5f * length(visited.size()));
  }
}

TEST(SweptBounds, HoldABallAtEveryTime) {
  Random random(3);
  for (int round = 0; round < 300; ++round) {
    const std::array keys{decompose(random_transform(random, 1.0f)),
                          decompose(random_transform(random, 1.0f))};
    const Sphere ball{random.uniform3(-1.0f, 1.0f), random.uniform(0.1f, 3.0f)};
    const Bounds swept = swept_bounds(keys.data(), {0, 1}, ball);
    for (int step = 0; step <= 100; ++step) {
      const Transform now = transform_at(keys.data(), {0, 1}, {static_cast<float>(step) / 100.0f});
      const Bounds placed = transform_bounds(now, ball);
      for (int axis = 0; axis < 3; ++axis) {
        // The ball's points that go furthest along an axis lie along that row of the matrix.
        const Vec3 offset = ball.radius * normalize(glm::transpose(now.linear)[axis]);
        const float lowest = transform_point(now, ball.center - offset)[axis];
        const float highest = transform_point(now, ball.center + offset)[axis];
        ASSERT_TRUE(swept.lower[axis] <= lowest && swept.upper[axis] >= highest);
        ASSERT_TRUE(placed.lower[axis] <= lowest && placed.upper[axis] >= highest);
        ASSERT_NEAR(placed.size()[axis], highest - lowest, 1e-3f);
      }
    }
  }
}

TEST(CameraMotion, EndsAtTheOtherCamera) {
  for (const bool mirrored : {false, true}) {
    for (const bool orthographic : {false, true}) {
      Camera start{.eye = {1, 2, 3},
                   .target = {0, 1, 0},
                   .mirrored = mirrored,
                   .orthographic = orthographic,
                   .shift = {0.1f, 0.2f}};
      Camera end = start;
      end.eye = {-2, 3, 1};
      end.up = {0.3f, 1.0f, 0.0f};
      end.fov = 55.0f;
      start.motion = motion_between(start, end);
      const Ray moved = CameraRays(start, 1.5f).at(1.0f).ray({0.2f, 0.9f});
      const Ray wanted = CameraRays(end, 1.5f).ray({0.2f, 0.9f});
      EXPECT_LT(distance(moved.origin, wanted.origin), 1e-5f);
      EXPECT_LT(distance(moved.direction, wanted.direction), 1e-5f);
    }
  }
}

}  // namespace
}  // namespace glimmer::test
