#include <set>

#include <gtest/gtest.h>

#include "glimmer/math/distribution.h"
#include "glimmer/math/shapes/sphere.h"
#include "glimmer/math/sobol.h"

namespace glimmer {
namespace {

TEST(Sobol, EveryElementaryIntervalHoldsOnePoint) {
  constexpr uint32_t kLog2Count = 8;
  for (const uint32_t dimension : {0u, 1u, 77u}) {
    for (uint32_t x_bits = 0; x_bits <= kLog2Count; ++x_bits) {
      std::set<std::pair<int, int>> cells;
      for (uint32_t sample = 0; sample < 1u << kLog2Count; ++sample) {
        const Vec2 point = SobolSampler(3, 1234, sample).get2(dimension);
        cells.emplace(point.x * (1 << x_bits), point.y * (1 << (kLog2Count - x_bits)));
      }
      EXPECT_EQ(cells.size(), 1u << kLog2Count)
          << "dimension " << dimension << ", " << x_bits << " bits of x";
    }
  }
}

TEST(Sobol, DimensionsAreIndependent) {
  constexpr uint32_t kCount = 1 << 16;
  double product = 0.0;
  for (uint32_t sample = 0; sample < kCount; ++sample) {
    const SobolSampler sampler(0, 5, sample);
    product += sampler.get2(2).x * sampler.get2(3).x * sampler.get1(4);
  }
  EXPECT_NEAR(product / kCount, 1.0 / 8.0, 2e-3);
}

TEST(Sobol, TheLargestNumberIsBelowOne) { EXPECT_LT(to_unit_float(0xFFFFFFFFu), 1.0f); }

TEST(Distribution, ChoosesInProportionAndNeverAWeightOfZero) {
  const std::vector<float> weights{0.0f, 1.0f, 0.0f, 3.0f, NAN, 0.0f};
  std::vector<float> cdf;
  EXPECT_EQ(append_cdf(weights, cdf), 4.0);
  const Distribution distribution{cdf};
  EXPECT_EQ(distribution.sample(0.0f).index, 1u);
  EXPECT_EQ(distribution.sample(0.2499f).index, 1u);
  EXPECT_EQ(distribution.sample(0.25f).index, 3u);
  EXPECT_EQ(distribution.sample(kBelowOne).index, 3u);
  EXPECT_FLOAT_EQ(distribution.sample(0.625f).probability, 0.75f);
  EXPECT_FLOAT_EQ(distribution.sample(0.625f).remainder, 0.5f);
}

TEST(Sphere, SamplesCoverExactlyTheCapThatTheViewerSees) {
  const Sphere sphere{{1, 2, 3}, 0.5f};
  for (const float distance : {0.2f, 0.6f, 3.0f, 400.0f}) {
    const Vec3 viewer = sphere.center + distance * normalize(Vec3(1, -2, 2));
    constexpr uint32_t kCount = 1 << 16;
    double measure = 0.0;  // From outside, the solid angle; from inside, the area.
    for (uint32_t sample = 0; sample < kCount; ++sample) {
      const Vec3 point = sphere.sample(viewer, SobolSampler(1, 0, sample).get2(0));
      ASSERT_NEAR(length(point - sphere.center), 0.5f, 1e-5f);
      const float cosine = dot(sphere.normal(point), normalize(viewer - point));
      measure +=
          (distance > 0.5f ? cosine / length_squared(viewer - point) : 1.0f) / sphere.pdf(viewer, point);
    }
    const double solid_angle = 2.0 * kPi * (1.0 - std::sqrt(std::max(1.0 - 0.25 / square(distance), 0.0)));
    const double expected = distance > 0.5f ? solid_angle : kPi;
    EXPECT_NEAR(measure / kCount / expected, 1.0, 1e-3) << "from " << distance;
  }
}

TEST(Gaussian, HasItsStandardDeviationAndStaysWithinItsRadius) {
  constexpr uint32_t kCount = 1 << 14;
  double variance = 0.0;
  for (uint32_t sample = 0; sample < kCount; ++sample) {
    const Vec2 u = SobolSampler(0, 0, sample).get2(0);
    variance += square(sample_gaussian(u, 0.5f, 4.0f).x);
    ASSERT_LE(length(sample_gaussian(u, 0.5f, 0.7f)), 0.70001f);
  }
  EXPECT_NEAR(variance / kCount, 0.25, 2e-3);
}

}  // namespace
}  // namespace glimmer
