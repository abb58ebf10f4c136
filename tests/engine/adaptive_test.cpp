// Samples go where the noise is, and an image can stop at a level of it.
#include "glimmer/film/film.h"
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(Adaptive);

/// A floor under a small lamp that paths find only by running into it. Returns the floor's radiance.
float add_lamp_over_floor(Stage& stage, float radius) {
  stage.look_at_floor();
  stage.builder.add_sphere_light("Lamp", {kY, radius}, Vec3(1.0f / square(radius)));
  stage.scene.paths.light_search = LightSearch::ByMaterial;
  stage.scene.output.size = {64, 64};
  return 0.5f;
}

TEST(LightPixel, KeepsItsMeanAndItsNoiseWhenItIsReweighed) {
  LightPixel pixel{glm::dvec3(1.0 + 3.0 + 8.0), 3, 1.0f + 9.0f + 64.0f};
  pixel.reweigh(12);
  EXPECT_EQ(pixel.samples, 12u);
  EXPECT_EQ(pixel.mean(), Vec3(4.0f));
  EXPECT_NEAR(pixel.variance_of_sum() / square(12.0f), (9.0f + 1.0f + 16.0f) / square(3.0f), 1e-4f);
}

TEST_P(Adaptive, TheNoisyPartOfAPictureGetsCleanerAndKeepsItsMean) {
  // Under an even sky, a glossy floor is nearly free of noise, except in the shade of a ball.
  Stage stage;
  stage.add_floor(0.0f, 100.0f, {.roughness = 0.8f});
  stage.builder.add_sphere("Ball", {0.3f * kY, 0.3f}, stage.material(lambert(Vec3(0.0f))));
  stage.scene.environment = {.kind = EnvironmentKind::Color};
  stage.scene.camera = {.eye = {0.0f, 1.0f, 4.0f}, .fov = 25.0f};
  stage.scene.output = {{90, 70}, 128};
  const Rendered adaptive(device(), stage.scene);
  const std::vector<LightPixel> pixels = adaptive.film().light.pixels.download();
  EXPECT_GT(pixels[37 * 90 + 45].samples, 4 * pixels[66 * 90 + 5].samples);
  EXPECT_NEAR(static_cast<double>(adaptive.stats().paths) / (90 * 70 * 128), 1.0, 0.25);

  stage.scene.paths.integrator = Integrator::Plain;
  stage.scene.output.samples = 512;
  const FloatImage reference = render(device(), stage.scene);
  EXPECT_NEAR(mean_color(adaptive.radiance()).x / mean_color(reference).x, 1.0f, 0.001f);
  EXPECT_LT(relative_error(shrink(adaptive.radiance(), 10), shrink(reference, 10)), 0.003f);
}

TEST_P(Adaptive, RareLightIsNotDarkened) {
  // A tile meets the lamp about once before its samples are first shared out. The sky keeps paths unguided.
  Stage stage;
  const float from_lamp = add_lamp_over_floor(stage, 0.02f);
  constexpr float kSky = 40.0f;
  stage.scene.environment = {.kind = EnvironmentKind::Color, .intensity = kSky};
  stage.scene.output = {{256, 256}, 128};
  const Rendered rendered(device(), stage.scene);
  const std::vector<LightPixel> pixels = rendered.film().light.pixels.download();
  const auto [fewest, most] = std::ranges::minmax(pixels, {}, &LightPixel::samples);
  EXPECT_GT(most.samples, 4 * fewest.samples);
  EXPECT_NEAR(mean_color(rendered.radiance()).x - 0.5f * kSky * (1.0f - square(0.02f)), from_lamp,
              0.06f * from_lamp);
}

TEST_P(Adaptive, AnImageStopsOnceItsErrorIsWithinTheLevel) {
  for (const Integrator integrator : {Integrator::Auto, Integrator::Plain}) {
    Stage stage;
    const float radiance = add_lamp_over_floor(stage, 0.85f);
    FloatImage right(stage.scene.output.size);
    std::ranges::fill(right.pixels, Vec4(Vec3(radiance), 1.0f));
    stage.scene.paths.integrator = integrator;
    stage.scene.output.samples = kMaxSamples;
    stage.scene.output.noise = 0.08f;
    Rendered rendered(device(), stage.scene);
    EXPECT_LT(relative_error(rendered.radiance(), right), 0.08f);
    // A sample either meets the lamp or does not, and the noise is read at every eighth of an epoch.
    const float variance = 1.0f / square(0.85f) - 1.0f;
    EXPECT_NEAR(rendered.stats().samples * square(0.08f) / variance, 1.06f, 0.08f);

    stage.scene.output.noise = 0.04f;
    EXPECT_FALSE(rendered.redo(stage.scene).restarted);
    EXPECT_NEAR(rendered.stats().samples * square(0.04f) / variance, 1.06f, 0.08f);
  }
}

TEST_P(Adaptive, ABackgroundDoesNotMakeASmallSubjectStopSooner) {
  Stage stage;
  stage.builder.add_sphere("Ball", {}, stage.material(lambert(Vec3(0.5f))));
  stage.scene.environment = {.kind = EnvironmentKind::Sky};
  stage.scene.camera = {.eye = 40.0f * kZ, .target = Vec3(0.0f), .fov = 30.0f};
  stage.scene.output = {.size = {96, 96}, .samples = 64, .noise = 0.002f};
  EXPECT_EQ(Rendered(device(), stage.scene).stats().samples, 64u);
}

}  // namespace
}  // namespace glimmer::test
