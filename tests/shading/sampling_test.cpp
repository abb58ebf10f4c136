// Each sampler against its own density, by a chi-square test, and each material against conservation of
// energy.
#include <functional>

#include <gtest/gtest.h>

#include "glimmer/math/sobol.h"
#include "glimmer/shading/bsdf/principled_bsdf.h"
#include "glimmer/shading/lights/environment_map.h"

namespace glimmer {
namespace {

constexpr uint32_t kBands = 16;
constexpr uint32_t kSectors = 24;

/// How many standard deviations the directions that `sample` gives are from `pdf`. It gives zero for no
/// direction.
double chi_square_deviations(const std::function<Vec3(Random&)>& sample,
                             const std::function<float(Vec3)>& pdf) {
  constexpr uint32_t kSamples = 100'000;
  constexpr uint32_t kPointsInCell = 1024;
  std::vector<double> observed(size_t{kBands} * kSectors);
  Random random(1);
  for (uint32_t index = 0; index < kSamples; ++index) {
    const Vec3 w = sample(random);
    if (w == Vec3(0.0f)) continue;
    const float turns = glm::fract(std::atan2(w.y, w.x) / (2.0f * kPi));
    ++observed[min(static_cast<uint32_t>(0.5f * (1.0f - w.z) * kBands), kBands - 1) * kSectors +
               min(static_cast<uint32_t>(turns * kSectors), kSectors - 1)];
  }

  double statistic = 0.0;
  double cells = 0.0;
  glm::dvec2 sparse(0.0);  // Cells too empty to judge alone are pooled: observed and expected.
  for (uint32_t cell = 0; cell < observed.size(); ++cell) {
    const uint32_t band = cell / kSectors;
    double expected = 0.0;
    for (uint32_t point = 0; point < kPointsInCell; ++point) {
      const Vec2 u =
          (Vec2(band, cell % kSectors) + SobolSampler(0, cell, point).get2(0)) / Vec2(kBands, kSectors);
      expected +=
          pdf(sample_spherical_cap(u, 2.0f)) * 4.0 * kPi * kSamples / (kPointsInCell * observed.size());
    }
    if (expected < 10.0) {
      sparse += glm::dvec2(observed[cell], expected);
    } else {
      statistic += std::pow(observed[cell] - expected, 2) / expected;
      ++cells;
    }
  }
  statistic += std::pow(sparse.x - sparse.y, 2) / std::max(sparse.y, 10.0);
  return (statistic - cells) / std::sqrt(2.0 * cells);
}

Vec3 direction_at(float cosine) { return {safe_sqrt(1.0f - square(cosine)), 0.0f, cosine}; }

const std::vector<std::pair<const char*, BsdfInputs>> kWhiteMaterials{
    {"diffuse", {.specular = 0.0f}},
    {"translucent", {.diffuse_transmission = 0.4f}},
    {"plastic", {}},
    {"dense plastic", {.ior = 3.0f}},
    {"metal", {.metallic = 1.0f}},
    {"glass", {.transmission = 1.0f}},
    {"glass from inside", {.transmission = 1.0f, .from_inside = true}},
    {"thin glass", {.transmission = 1.0f, .thin_walled = true}},
    {"a bit of everything",
     {.metallic = 0.3f, .specular = 0.7f, .transmission = 0.5f, .diffuse_transmission = 0.2f}},
};

TEST(PrincipledBsdf, SamplesFollowItsDensity) {
  for (auto [name, inputs] : kWhiteMaterials) {
    for (const float cosine : {0.9f, 0.3f}) {
      inputs.base_color = {0.9f, 0.5f, 0.3f};
      inputs.roughness = cosine > 0.5f ? 0.55f : 0.8f;
      const PrincipledBsdf bsdf(inputs, direction_at(cosine), albedo_tables());
      const auto sample = [&](Random& random) {
        const float u_lobe = random.uniform();
        return bsdf.sample(u_lobe, random.uniform2()).direction;
      };
      EXPECT_LT(chi_square_deviations(sample, [&](Vec3 wi) { return bsdf.evaluate(wi).pdf; }), 4.0)
          << name << " at " << cosine;
    }
  }
}

float albedo(const BsdfInputs& inputs, float cosine) {
  constexpr uint32_t kSamples = 16384;
  const PrincipledBsdf bsdf(inputs, direction_at(cosine), albedo_tables());
  double total = 0.0;
  for (uint32_t index = 0; index < kSamples; ++index) {
    const SobolSampler sampler(0, 0, index);
    const BsdfSample sample = bsdf.sample(sampler.get1(0), sampler.get2(1));
    total += sample.weight.x * square(sample.eta);
  }
  return static_cast<float>(total / kSamples);
}

TEST(PrincipledBsdf, WhiteMaterialsReturnAllLight) {
  for (auto [name, inputs] : kWhiteMaterials) {
    for (const float roughness : {0.0f, 0.05f, 0.3f, 0.6f, 1.0f}) {
      inputs.roughness = roughness;
      for (const float cosine : {1.0f, 0.6f, 0.15f}) {
        EXPECT_NEAR(albedo(inputs, cosine), 1.0f, 0.015f)
            << name << ", roughness " << roughness << ", at " << cosine;
      }
    }
  }
}

TEST(PrincipledBsdf, ASmoothCoatReflectsAsFresnelSays) {
  const BsdfInputs black{.base_color = Vec3(0.0f)};
  EXPECT_NEAR(albedo(black, 1.0f), 0.04f, 1e-5f);
  const float brewster = std::cos(std::atan(1.5f));  // Where only one polarisation reflects.
  EXPECT_NEAR(albedo(black, brewster), 0.5f * square(1.25f / 3.25f), 1e-5f);
}

TEST(PrincipledBsdf, StaysFiniteAtTheEndsOfEveryRange) {
  Random random(2);
  const auto one_of = [&](std::initializer_list<float> values) {
    return values.begin()[random.bits() % values.size()];
  };
  const auto share = [&] { return one_of({0.0f, 1e-7f, 0.5f, 1.0f}); };
  const auto number = [&] { return one_of({0.0f, 0.5f, kBelowOne, random.uniform()}); };
  for (int trial = 0; trial < 300'000; ++trial) {
    const BsdfInputs inputs{Vec3(share()),
                            share(),
                            one_of({0.0f, 0.0317f, 0.5f, 1.0f}),
                            share(),
                            one_of({1.0f, 1.0000001f, 1.5f, 4.0f}),
                            share(),
                            share(),
                            trial % 2 == 0,
                            trial % 3 == 0};
    const PrincipledBsdf bsdf(inputs, direction_at(share()), albedo_tables());
    const float u_lobe = number();
    const BsdfSample sample = bsdf.sample(u_lobe, Vec2{number(), number()});
    const BsdfValue value = bsdf.evaluate(sample_spherical_cap(Vec2{number(), number()}, 2.0f));
    ASSERT_TRUE(is_finite(sample.weight + sample.direction + sample.pdf + value.value + value.pdf))
        << "trial " << trial;
  }
}

TEST(EnvironmentLight, SamplesFollowItsDensityAndCarryTheRadianceOfTheirDirection) {
  FloatImage image({16, 8});
  Random colors(3);
  for (Vec4& pixel : image.pixels) pixel = Vec4(colors.uniform3(0.0f, 1.0f), 1.0f);
  image.at(3, 2) = Vec4(40.0f);
  const EnvironmentMap map(Device::cpu(), image);
  const EnvironmentLight light = map.light(2.0f, 70.0f);
  EXPECT_LT(chi_square_deviations([&](Random& random) { return light.sample(random.uniform2()).direction; },
                                  [&](Vec3 direction) { return light.evaluate(direction).pdf; }),
            4.0);
  for (int trial = 0; trial < 200; ++trial) {
    const LightSample sample = light.sample(colors.uniform2());
    ASSERT_NEAR(sample.radiance.x, light.evaluate(sample.direction).radiance.x, 1e-3f);
    ASSERT_NEAR(sample.pdf / light.evaluate(sample.direction).pdf, 1.0f, 1e-4f);
  }
}

}  // namespace
}  // namespace glimmer
