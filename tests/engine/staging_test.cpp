// Lamps with a size or a profile, the ground and the background, regions, and a picture's finish.
#include "glimmer/scene/staging.h"

#include <gtest/gtest.h>

#include "glimmer/film/bloom.h"
#include "glimmer/io/ies/ies.h"
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(Staging);

/// The light on a floor whose albedo is a half.
float irradiance(const Device& device, const Scene& scene) {
  return 2.0f * kPi * mean_color(render(device, scene)).g;
}

TEST_P(Staging, ALampWithASizeIsAsBrightAndHalfShadowedByAnEdge) {
  for (const LightKind kind : {LightKind::Point, LightKind::Directional}) {
    Stage stage;
    stage.look_at_floor();
    const bool is_point = kind == LightKind::Point;
    stage.builder.place_light(
        {.kind = kind, .intensity = is_point ? 16.0f : 1.0f, .size = is_point ? 0.4f : 6.0f}, 4.0f * kY);
    EXPECT_NEAR(irradiance(device(), stage.scene), 1.0f, 0.01f);
    stage.builder.add_mesh("Shade", make_quad({1, 2, 0}, 2.0f * kX, 2.0f * kZ), 0);
    EXPECT_NEAR(irradiance(device(), stage.scene), 0.5f, 0.01f);
  }
}

TEST_P(Staging, AModelStandsOutFromItsBackground) {
  for (const float albedo : {0.05f, 0.3f, 0.7f, 1.0f}) {
    Stage stage;
    stage.builder.add_mesh("Part", make_box(Vec3(1.0f)), stage.material(plastic(Vec3(albedo), 0.5f)));
    stage.scene.environment.kind = EnvironmentKind::Sky;
    stage.scene.camera = {.eye = {1.0f, 2.0f, 4.0f}};
    stage.scene.output.samples = 32;
    stage_model(stage.scene);
    const FloatImage image = render(device(), stage.scene);
    const float stops = std::log2(image.at(8, 8).g / image.at(0, 0).g);
    EXPECT_GT(std::abs(stops), 1.0f) << albedo;
  }
}

TEST_P(Staging, AProfileShapesALampsLight) {
  // It falls evenly from straight down to level, and from +x through +y to a half at -x.
  const LightProfile profile = parse_ies(
      "IESNA:LM-63-2002\nTILT=NONE\n1 -1 1 2 2 1 2 0 0 0\n1 1 10\n0 90\n0 180\n100 0\n50 0\n", "a.ies");
  const auto lit_from = [&](float x) {
    Stage stage;
    stage.look_at_floor();
    const uint32_t lamp =
        stage.builder.add_light({.profile = std::make_shared<const AnyImage>(profile.shares)});
    stage.builder.add_node({.transform = {Mat3(kX, -kZ, kY), {x, 1, 0}}, .light = lamp});
    return irradiance(device(), stage.scene) * std::pow(2.0f, 1.5f);
  };
  EXPECT_NEAR(lit_from(-1.0f), 0.5f, 0.005f);
  EXPECT_NEAR(lit_from(1.0f), 0.25f, 0.005f);
}

TEST_P(Staging, ALargerSunIsAsBright) {
  Stage stage;
  stage.look_at_floor();
  stage.scene.environment = {.kind = EnvironmentKind::Daylight};
  const float real = irradiance(device(), stage.scene);
  stage.scene.environment.daylight.sun_size = 10.0f;
  EXPECT_NEAR(irradiance(device(), stage.scene), real, 0.02f * real);
}

/// A ball of radius 1 on the ground, in white light, and a camera that sees one point of the ground.
Scene ball_on_ground(const MaterialParameters& parameters, Vec3 eye, Vec3 point) {
  Stage stage;
  stage.builder.add_sphere("Ball", {kY, 1.0f}, stage.material(parameters));
  stage.scene.environment = {.kind = EnvironmentKind::Color};
  stage.scene.backdrop.ground = true;
  stage.scene.camera = {.eye = eye, .target = point, .fov = 0.01f};
  return stage.scene;
}

TEST_P(Staging, TheShadowHasItsStrength) {
  Scene scene = ball_on_ground(lambert(Vec3(0.0f)), {9, 1, 0}, kX);
  // The ball hides that point from the share height × radius² / distance³ of the sky.
  const float hidden = std::pow(2.0f, -1.5f);
  for (const float strength : {1.0f, 0.4f}) {
    scene.backdrop.shadow_strength = strength;
    EXPECT_NEAR(mean_color(render(device(), scene)).g, 1.0f - strength * hidden, 0.01f);
  }
}

TEST_P(Staging, TheGroundMirrorsTheSceneAndNotTheSky) {
  const MaterialParameters red{.base_color = kX, .unlit = true};
  for (const float eye_height : {1.0f, 9.0f}) {
    Scene scene = ball_on_ground(red, {8, eye_height, 0}, 4.0f * kX);
    scene.backdrop = {
        .ground = true, .shadow_strength = 0.0f, .reflection = 0.3f, .reflection_roughness = 0.0f};
    const Vec3 expected = eye_height == 1.0f ? Vec3(1.0f, 0.7f, 0.7f) : Vec3(1.0f);
    EXPECT_LT(distance(mean_color(render(device(), scene)), expected), 0.005f);
  }
}

TEST_P(Staging, BlurSoftensTheBackgroundAndLeavesTheLight) {
  FloatImage halves({64, 32}, Vec4(0, 0, 0, 1));
  std::fill_n(halves.pixels.begin(), 64 * 16, Vec4(1.0f));
  Stage stage;
  stage.scene.environment = {.kind = EnvironmentKind::Image,
                             .image = std::make_shared<const FloatImage>(halves)};
  stage.scene.backdrop.blur = 1.0f;
  const auto seen = [&](float rise) {
    stage.scene.camera = {.eye = Vec3(0.0f), .target = {1, rise, 0}, .fov = 0.01f};
    return mean_color(render(device(), stage.scene)).g;
  };
  EXPECT_GT(seen(-0.1f), 0.1f);
  EXPECT_NEAR(seen(-0.1f) + seen(0.1f), 1.0f, 0.01f);
  stage.look_at_floor();
  EXPECT_NEAR(irradiance(device(), stage.scene), kPi, 0.02f);
}

TEST_P(Staging, ABackplateIsShownAsItIsAtAnyExposure) {
  Scene scene{.display = {.exposure = 2.0f}, .output = {{4, 4}, 1}};
  scene.backdrop = {.background = Background::Image,
                    .image = std::make_shared<const AnyImage>(ByteImage({3, 2}, {250, 90, 10}))};
  EXPECT_EQ(Rendered(device(), scene).picture().at(1, 2), (Rgba8{250, 90, 10}));
}

TEST_P(Staging, ARegionIsThatPartOfThePicture) {
  Scene scene = ball_on_ground(lambert(kX), {0, 3, 5}, kY);
  scene.camera.fov = 40.0f;
  scene.display.vignette = 0.5f;
  scene.paths.integrator = Integrator::Plain;
  scene.output = {.size = {32, 16}, .samples = 4096, .region = {{0.25f, 0.5f}, {0.625f, 1.0f}}};
  const ByteImage whole = Rendered(device(), scene).picture();
  scene.output = crop_to_region(scene.output);
  const ByteImage part = Rendered(device(), scene).picture();
  ASSERT_EQ(part.size, (ImageSize{12, 8}));
  for (uint32_t y = 0; y < 8; ++y) {
    for (uint32_t x = 0; x < 12; ++x)
      EXPECT_NEAR(part.at(x, y).g, whole.at(8 + x, 8 + y).g, 6) << x << ',' << y;
  }
}

TEST_P(Staging, ContrastTurnsAboutGreyAndTheVignetteDarkensTheCorners) {
  const auto picture = [&](float radiance, float contrast, float vignette) {
    const Scene scene{.environment = {.kind = EnvironmentKind::Color, .color = Vec3(radiance)},
                      .display = {.tone_map = ToneMap::Srgb, .contrast = contrast, .vignette = vignette},
                      .output = {{129, 65}, 1}};
    return Rendered(device(), scene).picture();
  };
  EXPECT_NEAR(picture(0.18f, 1.0f, 0.0f).at(0, 0).g, 118, 1);
  EXPECT_GT(picture(0.5f, 1.0f, 0.0f).at(0, 0).g, 198);
  EXPECT_LT(picture(0.5f, -1.0f, 0.0f).at(0, 0).g, 178);
  EXPECT_EQ(picture(0.5f, 0.0f, 0.64f).at(64, 32).g, 188);
  EXPECT_NEAR(picture(0.5f, 0.0f, 0.64f).at(0, 0).g, 118, 3);
}

TEST_P(Staging, AGlowHoldsAllThatIsAboveWhite) {
  FloatImage light({512, 512}, Vec4(0.5f));
  light.at(250, 260) = Vec4(50.5f);
  const Buffer<Vec4> pixels(device(), light.pixels);
  const Glow glow = make_glow(device(), {light.size, pixels.span()}, Mat3(2.0f), 1.0f);
  FloatImage spread(glow.size);
  spread.pixels = glow.pixels.download();
  EXPECT_NEAR(mean_color(spread).g * 512 * 512, 100.0f, 1.0f);
}

TEST_P(Staging, BloomFadesWithTheDistanceFromALamp) {
  Stage stage;
  stage.builder.add_rectangle_light("Lamp", Vec3(0.0f), kX / 16.0f, kY / 16.0f, Vec3(20.0f));
  stage.scene.camera = {.eye = kZ, .fov = 90.0f};
  stage.scene.output = {{128, 128}, 1};
  EXPECT_EQ(Rendered(device(), stage.scene).picture().at(70, 64).g, 0);
  stage.scene.display = {.tone_map = ToneMap::Srgb, .bloom = 0.25f};
  const ByteImage picture = Rendered(device(), stage.scene).picture();
  for (const uint32_t step : {4u, 8u, 16u})
    EXPECT_GT(picture.at(64 + step, 64).g, picture.at(64 + 2 * step, 64).g);
}

TEST_P(Staging, OnlyADarkInteriorIsBrightened) {
  Stage stage;
  stage.builder.add_mesh("Room", make_box(Vec3(4.0f)),
                         stage.material({.base_color = Vec3(0.02f), .unlit = true}));
  stage.scene.display.brighten_interiors = true;
  const auto stops_from = [&](float distance) {
    stage.scene.camera.eye = distance * kZ;
    const Rendered rendered(device(), stage.scene);
    rendered.picture();
    return rendered.metered_exposure();
  };
  EXPECT_GT(stops_from(1.0f), 2.0f);
  EXPECT_EQ(stops_from(4.0f), 0.0f);
}

}  // namespace
}  // namespace glimmer::test
