// Each sampler against its own density, by a chi-square test, and each material against conservation of
// energy.
#include <functional>

#include <gtest/gtest.h>

#include "chi_square.h"
#include "glimmer/math/sobol.h"
#include "glimmer/shading/bsdf/principled_bsdf.h"
#include "glimmer/shading/lights/environment_map.h"
#include "glimmer/shading/media/phase.h"

namespace glimmer {
namespace {

Vec3 direction_at(float cosine, float turns = 0.1f) {
  return {safe_sqrt(1.0f - square(cosine)) * unit_circle(turns), cosine};
}

const Vec3 kWhite(1.0f);

const std::vector<std::pair<const char*, BsdfInputs>> kWhiteMaterials{
    {"diffuse", {.specular = 0.0f}},
    {"translucent", {.diffuse_transmission = 0.4f, .thin_walled = true}},
    {"plastic", {}},
    {"dense plastic", {.ior = 3.0f}},
    {"bright plastic", {.specular_color = Vec3(10.0f)}},
    {"metal", {.metallic = 1.0f}},
    {"glass", {.transmission = 1.0f}},
    {"glass from inside", {.transmission = 1.0f, .from_inside = true}},
    {"thin glass", {.transmission = 1.0f, .thin_walled = true}},
    {"water in glass", {.ior = 1.33f, .transmission = 1.0f, .outside_ior = 1.5f}},
    {"dull glass from inside", {.specular = 0.2f, .transmission = 1.0f, .from_inside = true}},
    {"tinted glass", {.transmission = 1.0f, .specular_color = {10.0f, 1.0f, 0.0f}}},
    {"brushed metal", {.metallic = 1.0f, .anisotropy = 0.7f}},
    {"brushed plastic", {.anisotropy = 1.0f}},
    {"brushed glass", {.transmission = 1.0f, .anisotropy = 0.6f}},
    {"bubble",
     {.ior = 1.0f, .transmission = 1.0f, .thin_walled = true, .iridescence = 1.0f, .film_thickness = 300.0f}},
    {"filmed glass", {.transmission = 1.0f, .iridescence = 0.7f, .film_ior = 2.2f, .film_thickness = 200.0f}},
    {"velvet", {.specular = 0.0f, .sheen_color = kWhite}},
    {"varnished metal", {.metallic = 1.0f, .clearcoat = 1.0f}},
    {"tilted varnish", {.clearcoat = 1.0f, .clearcoat_normal = direction_at(0.9f)}},
    {"a bit of everything",
     {.metallic = 0.3f,
      .specular = 0.7f,
      .transmission = 0.5f,
      .diffuse_transmission = 0.2f,
      .anisotropy = 0.4f,
      .sheen_color = Vec3(0.5f),
      .clearcoat = 0.6f}},
};

BsdfInputs with_roughness(BsdfInputs inputs, float roughness) {
  inputs.roughness = inputs.sheen_roughness = inputs.clearcoat_roughness = roughness;
  return inputs;
}

TEST(PrincipledBsdf, SamplesFollowItsDensity) {
  for (auto [name, inputs] : kWhiteMaterials) {
    for (const float cosine : {0.9f, 0.3f}) {
      inputs.base_color = {0.9f, 0.5f, 0.3f};
      const PrincipledBsdf bsdf(with_roughness(inputs, cosine > 0.5f ? 0.55f : 0.8f), direction_at(cosine),
                                albedo_tables());
      const auto sample = [&](Random& random) {
        const float u_lobe = random.uniform();
        return bsdf.sample(u_lobe, random.uniform2()).direction;
      };
      const auto pdf = [&](Vec3 wi) { return bsdf.evaluate(wi, false).pdf + bsdf.evaluate(wi, true).pdf; };
      EXPECT_LT(chi_square_deviations(sample, pdf), 4.0) << name << " at " << cosine;
    }
  }
}

/// Over a few azimuths very near each other, because an anisotropic albedo is only right on average.
Vec3 albedo(const BsdfInputs& inputs, float cosine) {
  constexpr uint32_t kAzimuths = 128;
  constexpr uint32_t kSamples = 128;
  glm::dvec3 total(0.0);
  for (uint32_t azimuth = 0; azimuth < kAzimuths; ++azimuth) {
    const PrincipledBsdf bsdf(inputs, direction_at(cosine, 0.1f + 1e-5f * azimuth), albedo_tables());
    for (uint32_t index = 0; index < kSamples; ++index) {
      const SobolSampler sampler(0, 0, azimuth * kSamples + index);
      const BsdfSample sample = bsdf.sample(sampler.get1(0), sampler.get2(1));
      total += sample.weight * square(sample.eta);
    }
  }
  return total / double{kAzimuths * kSamples};
}

TEST(PrincipledBsdf, WhiteMaterialsReturnAllLight) {
  for (const auto& [name, inputs] : kWhiteMaterials) {
    for (const float roughness : {0.0f, 0.05f, 0.3f, 0.6f, 1.0f}) {
      for (const float cosine : {0.999f, 0.6f, 0.15f}) {
        EXPECT_LT(max_component(magnitudes(albedo(with_roughness(inputs, roughness), cosine) - 1.0f)), 0.015f)
            << name << ", roughness " << roughness << ", at " << cosine;
      }
    }
  }
}

BsdfInputs any_inputs(const std::function<float()>& share, const std::function<bool()>& flag) {
  const auto color = [&] { return Vec3{share(), share(), share()}; };
  const auto ior = [&] { return 1.0f + 3.0f * share(); };
  return {.base_color = color(),
          .metallic = share(),
          .roughness = share(),
          .specular = share(),
          .ior = ior(),
          .transmission = share(),
          .diffuse_transmission = share(),
          .thin_walled = flag(),
          .from_inside = flag(),
          .outside_ior = ior(),
          .specular_color = flag() ? kWhite : 100.0f * color(),
          .diffuse_transmission_color = color(),
          .anisotropy = flag() ? 0.0f : share(),
          .complex_ior = flag(),
          .conductor_eta = 0.01f + 100.0f * color(),
          .conductor_k = 100.0f * color(),
          .iridescence = share(),
          .film_ior = ior(),
          .film_thickness = 3000.0f * share(),
          .sheen_color = color(),
          .sheen_roughness = share(),
          .clearcoat = share(),
          .clearcoat_roughness = share(),
          .clearcoat_normal = direction_at(share())};
}

TEST(PrincipledBsdf, NoCombinationGainsEnergy) {
  Random random(4);
  for (int trial = 0; trial < 150; ++trial) {
    BsdfInputs inputs = any_inputs([&] { return saturate(random.uniform(-0.4f, 1.2f)); },
                                   [&] { return random.uniform() < 0.5f; });
    inputs.base_color = inputs.diffuse_transmission_color = kWhite;
    EXPECT_LT(max_component(albedo(inputs, random.uniform(0.1f, 0.99f))), 1.015f) << "trial " << trial;
  }
}

TEST(PrincipledBsdf, ASmoothCoatReflectsAsFresnelSays) {
  BsdfInputs black{.base_color = Vec3(0.0f)};
  EXPECT_NEAR(albedo(black, 1.0f).x, 0.04f, 1e-5f);
  const float brewster = std::cos(std::atan(1.5f));  // Where only one polarisation reflects.
  EXPECT_NEAR(albedo(black, brewster).x, 0.5f * square(1.25f / 3.25f), 1e-5f);
  black.specular = 0.5f;
  black.specular_color = {0.0f, 2.0f, 100.0f};
  EXPECT_LT(distance(albedo(black, 1.0f), Vec3(0.0f, 0.04f, 0.5f)), 1e-5f);
  const BsdfInputs varnish{.base_color = Vec3(0.0f), .specular = 0.0f, .clearcoat = 0.5f};
  EXPECT_NEAR(albedo(varnish, 1.0f).x, 0.02f, 1e-5f);
}

TEST(PrincipledBsdf, StaysFiniteAtTheEndsOfEveryRange) {
  Random random(2);
  const auto one_of = [&](std::initializer_list<float> values) {
    return values.begin()[random.bits() % values.size()];
  };
  const auto share = [&] { return one_of({0.0f, 0.0f, 1e-7f, 0.0317f, 0.5f, 1.0f, 1.0f}); };
  const auto flag = [&] { return random.uniform() < 0.5f; };
  const auto number = [&] { return one_of({0.0f, 0.5f, kBelowOne, random.uniform()}); };
  for (int trial = 0; trial < 200'000; ++trial) {
    const BsdfInputs inputs = any_inputs(share, flag);
    const PrincipledBsdf bsdf(inputs, direction_at(share()), albedo_tables());
    const float u_lobe = number();
    const BsdfSample sample = bsdf.sample(u_lobe, Vec2{number(), number()});
    const Vec3 wi = sample_spherical_cap(Vec2{number(), number()}, 2.0f);
    const BsdfValue value = bsdf.evaluate(wi, flag());
    ASSERT_TRUE(is_finite(sample.weight + sample.direction + sample.pdf + value.value + value.pdf))
        << "trial " << trial;
    ASSERT_EQ(min(min(sample.weight, value.value), Vec3(0.0f)), Vec3(0.0f)) << "trial " << trial;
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

TEST(HenyeyGreenstein, SamplesItsValueAndHasItsMeanCosine) {
  const Vec3 onward = direction_at(0.3f);
  for (const float g : {-0.7f, -1e-5f, 0.0f, 0.3f, 0.85f}) {
    const HenyeyGreenstein phase{g};
    const auto sample = [&](Random& random) { return phase.sample(onward, random.uniform2()); };
    EXPECT_LT(chi_square_deviations(sample, [&](Vec3 w) { return phase.value(dot(w, onward)); }), 4.0) << g;
    float total = 0.0f;
    for (int step = 0; step < 1000; ++step)
      total += dot(onward, phase.sample(onward, {(step + 0.5f) / 1000, 0.3f}));
    EXPECT_NEAR(total / 1000, g, 1e-3f);
  }
}

}  // namespace
}  // namespace glimmer
