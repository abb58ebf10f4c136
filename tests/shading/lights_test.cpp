// Each way of choosing a light, or a direction toward one, against the density that it claims.
#include <gtest/gtest.h>

#include "chi_square.h"
#include "glimmer/math/sobol.h"
#include "glimmer/shading/lights/daylight.h"
#include "glimmer/shading/lights/distant_lights.h"
#include "glimmer/shading/lights/environment_map.h"
#include "glimmer/shading/lights/light_tree_builder.h"
#include "glimmer/shading/lights/spherical_triangle.h"
#include "glimmer/shading/lights/studio.h"

namespace glimmer {
namespace {

Vec3 any_direction(Random& random) { return sample_spherical_cap(random.uniform2(), 2.0f); }

/// Flat emitters, round ones and narrow spots, whose intensities span 100 times.
std::vector<LightExtent> scattered_lights(Random& random, uint32_t count) {
  std::vector<LightExtent> lights;
  for (uint32_t index = 0; index < count; ++index) {
    const Vec3 center = random.uniform3(-5.0f, 5.0f);
    const bool is_spot = index % 3 == 2;
    lights.push_back({.box = padded({center, center}, is_spot ? Vec3(0.0f) : random.uniform3(0.0f, 0.3f)),
                      .axis = any_direction(random),
                      .cos_spread = index % 3 == 0 ? -1.0f : 1.0f,
                      .cos_reach = is_spot ? 0.8f : 0.0f,
                      .intensity = std::pow(100.0f, random.uniform()),
                      .id = index});
  }
  return lights;
}

Receiver any_receiver(Random& random) {
  return {random.uniform3(-6.0f, 6.0f), random.uniform() < 0.3f ? Vec3(0.0f) : any_direction(random)};
}

TEST(LightTree, ChoosesEachLightAsOftenAsItSays) {
  Random random(1);
  std::vector<LightExtent> lights = scattered_lights(random, 700);
  const std::vector<LightBranch> branches = build_light_tree(lights);
  const LightTree tree{branches};
  for (int trial = 0; trial < 3; ++trial) {
    const Receiver receiver = any_receiver(random);
    std::vector<double> chances(lights.size() + 1, 1.0);  // The last is that of choosing none.
    for (uint32_t rank = 0; rank < lights.size(); ++rank) {
      chances[rank] = tree.probability(receiver, rank);
      chances.back() -= chances[rank];
    }
    std::vector<double> counts(chances.size());
    for (uint32_t sample = 0; sample < kDraws; ++sample) {
      const LightChoice choice = tree.choose(receiver, {random.uniform(), sample});
      ASSERT_TRUE(choice.probability == 0.0f || choice.probability == chances[choice.rank]);
      ++counts[choice.probability > 0.0f ? choice.rank : lights.size()];
    }
    EXPECT_LT(deviations(counts, chances), 4.0);
  }
}

TEST(LightTree, NeverRulesOutALightThatReachesTheReceiver) {
  Random random(2);
  std::vector<LightExtent> lights = scattered_lights(random, 300);
  const std::vector<LightBranch> branches = build_light_tree(lights);
  for (int trial = 0; trial < 300; ++trial) {
    const Receiver receiver = any_receiver(random);
    for (uint32_t rank = 0; rank < lights.size(); ++rank) {
      const LightExtent& light = lights[rank];
      const Vec3 ray =
          normalize(receiver.position - light.box.lower - light.box.size() * random.uniform3(0.0f, 1.0f));
      const bool leaves = light.cos_spread == -1.0f || dot(ray, light.axis) > light.cos_reach + 1e-5f;
      const bool arrives = receiver.normal == Vec3(0.0f) || dot(ray, receiver.normal) < -1e-5f;
      ASSERT_TRUE(!(leaves && arrives) || LightTree{branches}.probability(receiver, rank) > 0.0f);
    }
  }
}

TEST(LightTree, ChancesSumToOneHoweverTheLightsLie) {
  for (const uint32_t count : {1u, 2u, 3u, 200u, 10'000u}) {
    for (const float growth : {1.0f, 1.2f}) {  // All in one place, or ever further apart.
      std::vector<LightExtent> lights;
      for (uint32_t index = 0; index < count; ++index) {
        const Vec3 place(std::pow(growth, static_cast<float>(index % 150)), 0.0f, 0.0f);
        lights.push_back({.box = {place, place}, .intensity = 1e-12f});
      }
      const std::vector<LightBranch> branches = build_light_tree(lights);
      double total = 0.0;
      for (uint32_t rank = 0; rank < count; ++rank)
        total += LightTree{branches}.probability({{0, 1, 0}}, rank);
      EXPECT_NEAR(total, 1.0, 1e-5) << count << " lights";
    }
  }
}

TEST(LightTree, FavoursTheLightsThatGiveMost) {
  Random random(3);
  std::vector<LightExtent> lights = scattered_lights(random, 3000);
  for (LightExtent& light : lights)
    light = {.box = {light.box.lower, light.box.lower}, .intensity = light.intensity};
  const std::vector<LightBranch> branches = build_light_tree(lights);
  const double total = enclose(lights).intensity;
  glm::dvec2 second_moments(0.0);  // Of the estimates of irradiance, by the tree and by power.
  for (int trial = 0; trial < 40; ++trial) {
    const Receiver receiver{random.uniform3(-5.0f, 5.0f), any_direction(random)};
    for (uint32_t rank = 0; rank < lights.size(); ++rank) {
      const Vec3 offset = lights[rank].box.lower - receiver.position;
      const double gift =
          lights[rank].intensity * dot(normalize(offset), receiver.normal) / length_squared(offset);
      if (gift <= 0.0) continue;
      second_moments +=
          gift * gift /
          glm::dvec2(LightTree{branches}.probability(receiver, rank), lights[rank].intensity / total);
    }
  }
  EXPECT_LT(4.0 * second_moments.x, second_moments.y);
}

TEST(ChoiceStream, StaysFairBeyondTheBitsOfOneNumber) {
  Random random(4);
  std::vector<double> counts(16);
  for (uint32_t sample = 0; sample < kDraws; ++sample) {
    ChoiceStream stream(random.uniform(), 0);
    uint32_t turns = 0;
    for (int depth = 0; depth < 40; ++depth) turns = 2 * turns + stream.takes_first({0.5f, 0.5f});
    ++counts[turns % 16];
  }
  EXPECT_LT(deviations(counts, std::vector(16, 1.0 / 16.0)), 4.0);
}

TEST(SphericalTriangle, SamplesAreUniformOverItsSolidAngle) {
  constexpr uint32_t kSide = 10;
  constexpr uint32_t kPoints = 1u << 18;
  const auto cell_of = [](Vec2 weights) {
    return min(static_cast<uint32_t>(weights.x * kSide), kSide - 1) * kSide +
           min(static_cast<uint32_t>(weights.y * kSide), kSide - 1);
  };
  const Triangle triangle{{-1.0f, 0.0f, 0.0f}, {2.0f, 0.3f, 0.0f}, {0.2f, 1.5f, 0.0f}};
  for (const Vec3 viewer : {Vec3(0.3f, 0.5f, 0.15f), Vec3(-2.0f, 1.0f, -1.0f), Vec3(0.0f, 0.0f, 6.0f)}) {
    const SphericalTriangle outline(triangle, viewer);
    ASSERT_TRUE(outline.is_worth_sampling());
    std::vector<double> chances(size_t{kSide} * kSide);
    for (uint32_t point = 0; point < kPoints; ++point) {
      const Vec2 weights = sample_barycentrics(SobolSampler(0, 0, point).get2(0));
      const float distance = length(interpolate(triangle.a, triangle.b, triangle.c, weights) - viewer);
      chances[cell_of(weights)] +=
          triangle.area() / kPoints * std::abs(viewer.z) / std::pow(distance, 3) / outline.solid_angle();
    }
    Random random(5);
    std::vector<double> counts(chances.size());
    for (uint32_t sample = 0; sample < kDraws; ++sample) ++counts[cell_of(outline.sample(random.uniform2()))];
    EXPECT_LT(deviations(counts, chances), 4.0);
  }
}

TEST(Sun, SamplesAreUniformOverItsDisc) {
  constexpr uint32_t kSide = 8;
  const Sun sun{normalize(Vec3(1, 2, 3)), Vec3(1.0f)};
  const Vec3 across = normalize(cross(sun.direction, Vec3(0, 1, 0)));
  Random random(6);
  std::vector<double> counts(size_t{kSide} * kSide);
  uint32_t covered = 0;
  for (uint32_t sample = 0; sample < kDraws; ++sample) {
    const Vec3 ray = sun.sample(random.uniform2());
    covered += sun.covers(ray);
    const Vec2 spot = Vec2(dot(ray, across), dot(ray, cross(across, sun.direction))) / glm::radians(0.2666f);
    const float turns = 0.5f + std::atan2(spot.y, spot.x) / (2.0f * kPi);
    ++counts[min(static_cast<uint32_t>(dot(spot, spot) * kSide), kSide - 1) * kSide +
             static_cast<uint32_t>(turns * kSide) % kSide];
  }
  EXPECT_LT(deviations(counts, std::vector(counts.size(), 1.0 / (kSide * kSide))), 4.0);
  EXPECT_GT(covered, kDraws - 20);  // Rounding may move a ray across the very rim.
  EXPECT_FALSE(sun.covers(normalize(sun.direction + glm::radians(0.27f) * across)));
}

TEST(DistantLights, SamplesAddUpToTheSkyTheSunAndTheDirectionalLights) {
  const EnvironmentMap map(Device::cpu(), FloatImage({8, 4}, {0.5f, 0.0f, 0.0f, 1.0f}));
  const std::vector<DirectionalLight> directionals{{{1, 0, 0}, {0, 0, 1}}, {{0, 0, 1}, {0, 0, 3}}};
  const std::vector cdf{0.0f, 0.25f, 1.0f};
  DistantLights lights{map.light(1.0f, 0.0f), {{0, 1, 0}, {0, 7, 0}}, directionals, {cdf}};
  lights.weigh(1.0f, 2.0f);
  glm::dvec3 total(0.0);
  for (uint32_t index = 0; index < kDraws; ++index) {
    const SobolSampler sampler(0, 0, index);
    const LightSample sample = lights.sample(sampler.get1(0), sampler.get2(1));
    total += sample.radiance / sample.pdf;
    if (sample.is_delta || index > 500) continue;
    ASSERT_NEAR(lights.evaluate(sample.direction).pdf / sample.pdf, 1.0f, 1e-4f);
  }
  EXPECT_LT(distance(Vec3(total / double{kDraws}), Vec3(2.0f * kPi, 7.0f, 4.0f)), 5e-3f);
}

Vec3 irradiance_on_ground(const FloatImage& image) {
  Vec3 total(0.0f);
  for (uint32_t y = 0; y < image.size.height / 2; ++y) {
    const float band = 0.5f * std::sin(2.0f * kPi * (y + 0.5f) / image.size.height) * kPi / image.size.height;
    for (uint32_t x = 0; x < image.size.width; ++x)
      total += Vec3(image.at(x, y)) * band * 2.0f * kPi / static_cast<float>(image.size.width);
  }
  return total;
}

float real_lux(Vec3 irradiance) { return luminance(irradiance) * kLumensPerUnit * Daylight::kRealIntensity; }

TEST(Daylight, AClearDayIsAsBrightAsARealOne) {
  // Typical measurements under a clear sky: 100 klx facing a high sun, and 15 klx from the rest.
  const Daylight day{.elevation = 60.0f, .turbidity = 2.0f};
  EXPECT_NEAR(real_lux(sun_irradiance(day)), 100'000.0f, 10'000.0f);
  EXPECT_NEAR(real_lux(irradiance_on_ground(make_daylight_image(day))), 15'000.0f, 4'000.0f);
}

TEST(Daylight, TheSkyIsBlueTheSunsetRedAndHazeMovesLightFromSunToSky) {
  const FloatImage clear = make_daylight_image({.turbidity = 2.0f});
  EXPECT_GT(clear.at(0, 20).b, 1.8f * clear.at(0, 20).r);
  const Vec3 sunset = sun_irradiance({.elevation = 1.0f});
  EXPECT_GT(sunset.r, 5.0f * sunset.b);
  EXPECT_EQ(sun_irradiance({.elevation = -1.0f}), Vec3(0.0f));
  EXPECT_LT(sun_irradiance({.turbidity = 8.0f}).g, 0.6f * sun_irradiance({.turbidity = 2.0f}).g);
  EXPECT_GT(irradiance_on_ground(make_daylight_image({.turbidity = 8.0f})).g,
            1.5f * irradiance_on_ground(clear).g);
}

TEST(Daylight, NeverBringsMoreLightThanReachesTheTopOfTheAir) {
  for (const float elevation : {-6.0f, 0.0f, 15.0f, 90.0f}) {
    for (const float turbidity : {1.0f, 10.0f}) {
      const Daylight day{.elevation = elevation, .turbidity = turbidity};
      const float height = max(std::sin(glm::radians(elevation)), 0.0f);
      const float lux =
          real_lux(irradiance_on_ground(make_daylight_image(day)) + height * sun_irradiance(day));
      EXPECT_GT(lux, 0.0f);
      EXPECT_LT(lux, 128'000.0f * max(height, 0.02f)) << elevation << " degrees, turbidity " << turbidity;
    }
  }
}

TEST(Studio, TheBrightOneShowsAWhiteTableAsNeutralWhite) {
  const Vec3 white = irradiance_on_ground(make_studio_image()) / kPi;
  EXPECT_NEAR(white.g, 1.0f, 0.15f);
  EXPECT_EQ(white.r, white.b);
}

}  // namespace
}  // namespace glimmer
