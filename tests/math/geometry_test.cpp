// Rotations are checked against glm's, which share no code with them.
#include <glm/gtc/quaternion.hpp>
#include <gtest/gtest.h>

#include "glimmer/math/decomposed.h"
#include "glimmer/math/frame.h"
#include "glimmer/math/hash.h"
#include "glimmer/math/packed_direction.h"
#include "glimmer/math/sampling.h"

namespace glimmer {
namespace {

constexpr int kTrials = 1000;

Vec3 any_direction(Random& random) { return sample_spherical_cap(random.uniform2(), 2.0f); }

glm::quat any_rotation(Random& random) {
  const float angle = random.uniform(0.0f, 2.0f * kPi);
  return glm::angleAxis(angle, any_direction(random));
}

float largest_difference(const Mat3& a, const Mat3& b) {
  return max_component(transform_magnitudes(a - b, Vec3(1.0f)));
}

TEST(Quaternion, ConvertsAndBlendsAsGlmDoes) {
  Random random(1);
  for (int trial = 0; trial < kTrials; ++trial) {
    const glm::quat start = any_rotation(random);
    const glm::quat end = any_rotation(random);
    const float share = random.uniform();
    const Quaternion blended = slerp(to_quaternion(mat3_cast(start)), to_quaternion(mat3_cast(end)), share);
    ASSERT_LT(largest_difference(to_matrix(blended), mat3_cast(glm::slerp(start, end, share))), 1e-5f);
  }
}

TEST(Quaternion, BlendsShortTurnsToRounding) {
  Random random(9);
  for (int trial = 0; trial < kTrials; ++trial) {
    const Vec3 axis = any_direction(random);
    const float angle = random.uniform(0.0f, 0.7f);
    const float share = random.uniform();
    const Quaternion blended =
        slerp(from_rotation_vector(Vec3(0.0f)), from_rotation_vector(angle * axis), share);
    ASSERT_LT(distance(blended, from_rotation_vector(share * angle * axis)), 4e-7f);
  }
}

TEST(Decomposed, FindsTheRotationAtAnyScaleAndKeepsAMirror) {
  Random random(2);
  for (int trial = 0; trial < kTrials; ++trial) {
    const Mat3 turn = mat3_cast(any_rotation(random));
    const float size = std::pow(10.0f, random.uniform(-5.0f, 5.0f));
    const Mat3 stretched = turn * scaling(size * random.uniform3(0.1f, 1.0f)).linear;
    ASSERT_LT(largest_difference(to_matrix(decompose({stretched}).rotation), turn), 1e-5f);
    ASSERT_LT(largest_difference(compose(decompose({-stretched})).linear, -stretched), 1e-5f * size);
  }
  const Transform flat = scaling({2.0f, 0.0f, 1.0f});
  EXPECT_EQ(compose(decompose(flat)), flat);
}

TEST(TransformBounds, HoldsEveryCornerOfASmallBoxFarFromTheOrigin) {
  Random random(3);
  for (int trial = 0; trial < kTrials; ++trial) {
    const Transform transform{mat3_cast(any_rotation(random)), random.uniform3(-1e5f, 1e5f)};
    const Vec3 lower = random.uniform3(-1e5f, 1e5f);
    const Bounds box{lower, lower + random.uniform3(0.0f, 0.1f)};
    const Bounds moved = transform_bounds(transform, box);
    for (int corner = 0; corner < 8; ++corner) {
      const Vec3 point = mix(box.lower, box.upper, glm::bvec3(corner & 1, corner & 2, corner & 4));
      ASSERT_EQ(merge(moved, transform_point(transform, point)), moved);
    }
  }
}

TEST(Directions, PackToWithinTheirBoundAndHaveRightHandedFrames) {
  std::vector<Vec3> directions{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
  Random random(4);
  while (directions.size() < kTrials) directions.push_back(any_direction(random));
  for (const Vec3 direction : directions) {
    ASSERT_LT(distance(PackedDirection(direction).unpacked(), direction), 1e-4f);
    const Frame frame = frame_about(direction);
    ASSERT_LT(distance(cross(frame.x, frame.y), direction), 1e-5f);
    ASSERT_NEAR(dot(frame.x, frame.y), 0.0f, 1e-5f);
  }
  EXPECT_EQ(PackedDirection(Vec3(0.0f)).unpacked(), Vec3(0.0f));
}

}  // namespace
}  // namespace glimmer
