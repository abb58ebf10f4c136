// From radiance to a picture: exposure, colour, the backdrop, and the views of data.
#include <gmock/gmock.h>

#include "glimmer/io/samples.h"
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(Picture);

Rgba8 shown(const Device& device, Vec3 radiance, const DisplaySettings& display) {
  const Scene scene{.environment = {.kind = EnvironmentKind::Color, .color = radiance},
                    .display = display,
                    .output = {{2, 2}, 1}};
  return Rendered(device, scene).picture().at(0, 0);
}

MATCHER_P3(is_about, red, green, blue, "") {
  *result_listener << +arg.r << "," << +arg.g << "," << +arg.b;
  return std::abs(arg.r - red) <= 1 && std::abs(arg.g - green) <= 1 && std::abs(arg.b - blue) <= 1;
}

TEST_P(Picture, ToneMapsMeetTheirPublishedPoints) {
  EXPECT_THAT(shown(device(), {0.18f, 0.5f, 2.0f}, {.tone_map = ToneMap::Srgb}), is_about(118, 188, 255));
  // Neutral takes the 4% that a dielectric reflects off any colour below its knee.
  EXPECT_THAT(shown(device(), {0.22f, 0.54f, 0.22f}, {.tone_map = ToneMap::Neutral}),
              is_about(118, 188, 118));
  // AgX puts middle grey half way up the display, and white 6.5 stops above it.
  EXPECT_THAT(shown(device(), Vec3(0.18f), {.tone_map = ToneMap::Agx}), is_about(128, 128, 128));
  EXPECT_THAT(shown(device(), Vec3(16.3f), {.tone_map = ToneMap::Agx}), is_about(255, 255, 255));
  EXPECT_GT(shown(device(), {50.0f, 0.0f, 0.0f}, {.tone_map = ToneMap::Agx}).g, 150) << "bright colours fade";

  for (const ToneMap curve : {ToneMap::Srgb, ToneMap::Neutral, ToneMap::Aces, ToneMap::Agx}) {
    uint8_t last = shown(device(), Vec3(0.0f), {.tone_map = curve}).g;
    EXPECT_EQ(last, 0);
    for (const float radiance : {0.02f, 0.1f, 0.5f, 1e30f}) {
      const uint8_t level = shown(device(), Vec3(radiance), {.tone_map = curve}).g;
      EXPECT_GT(level, std::exchange(last, level));
    }
  }
}

TEST_P(Picture, WhiteBalanceMakesTungstenLightGrey) {
  // Black bodies of 2856 K (CIE illuminant A) and 6500 K, at equal luminance, from their tabulated
  // chromaticities.
  const Vec3 tungsten = 0.3f * Vec3(1.845f, 0.826f, 0.233f);
  const Rgba8 daylight = shown(device(), 0.3f * Vec3(1.043f, 0.984f, 1.035f), {.tone_map = ToneMap::Srgb});
  EXPECT_THAT(shown(device(), tungsten, {.tone_map = ToneMap::Srgb, .temperature = 2856.0f}),
              is_about(daylight.r, daylight.g, daylight.b));
  const Rgba8 tinted = shown(device(), Vec3(0.3f), {.tone_map = ToneMap::Srgb, .tint = 1.0f});
  EXPECT_GT(std::min(tinted.r, tinted.b), tinted.g + 10);
}

TEST_P(Picture, AutoExposureGivesMiddleGreyAtAnyBrightness) {
  for (const float radiance : {1e-4f, 1.0f, 3000.0f}) {
    EXPECT_THAT(shown(device(), Vec3(radiance), {0.0f, ToneMap::Srgb, true}), is_about(118, 118, 118));
    EXPECT_THAT(shown(device(), Vec3(radiance), {1.0f, ToneMap::Srgb, true}), is_about(162, 162, 162));
  }
  EXPECT_THAT(shown(device(), Vec3(0.0f), {.auto_exposure = true}), is_about(0, 0, 0));

  Stage stage;  // A small subject is metered, and not what lies behind it.
  stage.builder.add_sphere("", {}, stage.material(emitter(Vec3(40.0f))));
  stage.scene.environment = {.kind = EnvironmentKind::Color};
  stage.scene.backdrop.background = Background::Color;
  stage.scene.display = {0.0f, ToneMap::Srgb, true};
  EXPECT_THAT(Rendered(device(), stage.scene).picture().at(8, 8), is_about(118, 118, 118));
}

/// A grey ball in a blue furnace, seen without perspective in a square of side 4.
Scene ball_in_blue() {
  Stage stage;
  stage.builder.add_sphere("Ball", {}, stage.material(lambert(Vec3(0.5f))));
  stage.scene.environment = {.kind = EnvironmentKind::Color, .color = {0.2f, 0.4f, 1.0f}};
  stage.scene.camera = {.eye = {0.0f, 0.0f, 2.0f}, .fov = 90.0f, .orthographic = true};
  stage.scene.output = {{32, 32}, 64};
  return stage.scene;
}

TEST_P(Picture, ABackgroundColourIsExactAndLightsNothing) {
  Scene scene = ball_in_blue();
  scene.backdrop = {.background = Background::Color};
  scene.display = {.exposure = -3.0f, .tone_map = ToneMap::Agx, .temperature = 3000.0f};
  Rendered renderer(device(), scene);
  EXPECT_EQ(renderer.picture().at(0, 0), (Rgba8{255, 255, 255}));
  EXPECT_LT(distance(Vec3(renderer.radiance().at(16, 16)), {0.1f, 0.2f, 0.5f}), 1e-5f);

  scene.backdrop.color = srgb_to_linear(Vec3(12, 200, 99) / 255.0f);
  scene.output.denoiser = StillDenoiser::BuiltIn;
  EXPECT_FALSE(renderer.redo(scene).restarted);
  EXPECT_EQ(renderer.picture().at(0, 0), (Rgba8{12, 200, 99}));
}

TEST_P(Picture, ATransparentBackgroundHasTheCoverageAsAlphaAndNoFringe) {
  Scene scene = ball_in_blue();
  scene.backdrop.background = Background::Transparent;
  const Rendered renderer(device(), scene);
  float coverage = 0.0f;
  for (const Vec4& pixel : renderer.radiance().pixels) coverage += pixel.a / (32 * 32);
  EXPECT_NEAR(coverage, kPi / 16.0f, 1e-3f);

  const ByteImage picture = renderer.picture();
  const Rgba8 middle = picture.at(16, 16);
  EXPECT_EQ(middle.a, 255);
  EXPECT_EQ(picture.at(0, 0).a, 0);
  for (const Rgba8& pixel : picture.pixels) {
    if (pixel.a > 0) {
      EXPECT_THAT(pixel, is_about(middle.r, middle.g, middle.b));
    }
  }
}

TEST_P(Picture, TheBackgroundShowsThroughGlass) {
  Scene scene = ball_in_blue();
  scene.materials.edit(0).parameters = glass(1.5f);
  scene.backdrop.background = Background::Transparent;
  scene.output.samples = 1024;
  EXPECT_NEAR(render(device(), scene).at(16, 16).a, 1.0f - 0.96f * 0.96f, 0.01f);
}

TEST_P(Picture, TheGroundShowsTheShareOfLightThatABallTakes) {
  // Under an even sky, a ball of radius 1 at (0, 1, 0) hides cos / distance^2 of a floor point's light.
  const float expected = 1.0f - std::pow(1.0f + square(1.5f), -1.5f);
  Scene scene = ball_in_blue();
  scene.camera = {.eye = {1.5f, 3.0f, 0.01f}, .target = {1.5f, -1.0f, 0.0f}, .fov = 0.01f};
  scene.backdrop = {.background = Background::Color, .ground = true};
  EXPECT_NEAR(mean_color(render(device(), scene)).y, expected, 0.002f);
  scene.backdrop.background = Background::Transparent;
  EXPECT_NEAR(shrink(render(device(), scene), 32).at(0, 0).a, 1.0f - expected, 0.002f);
  scene.backdrop.background = Background::Environment;
  scene.environment = sampled_grey_map(2.0f);
  EXPECT_NEAR(mean_color(render(device(), scene)).y, 2.0f * expected, 0.004f);

  // Beside the shadow of a sun, white stays white.
  scene.environment = {};
  SceneBuilder(scene, "sun").place_light({.kind = LightKind::Directional}, Vec3(0.0f));
  scene.backdrop.background = Background::Color;
  EXPECT_EQ(mean_color(render(device(), scene)), Vec3(1.0f));
  scene.camera = {.eye = {5.0f, -0.9f, 0.0f}, .target = {0.7f, -1.0f, 0.0f}, .fov = 0.01f};
  EXPECT_EQ(mean_color(render(device(), scene)), Vec3(0.0f));
}

TEST_P(Picture, TheGroundsShadowHasFadedAwayAtTheEdgesOfAPlainBackground) {
  Stage stage;
  stage.builder.add_mesh("Crate", make_box(Vec3(1.0f)), stage.material({}));
  stage.scene.environment = {.kind = EnvironmentKind::Studio};
  stage.scene.backdrop = {.background = Background::Color, .ground = true};
  stage.scene.output = {{48, 36}, 16};
  stage.scene.camera = {.eye = {1.5f, 2.0f, 3.0f}};
  for (const StillDenoiser denoiser : {StillDenoiser::None, StillDenoiser::BuiltIn}) {
    stage.scene.output.denoiser = denoiser;
    const ByteImage picture = Rendered(device(), stage.scene).picture();
    const Rgba8 white{255, 255, 255};
    for (uint32_t x = 0; x < 48; ++x) EXPECT_TRUE(picture.at(x, 0) == white && picture.at(x, 35) == white);
    for (uint32_t y = 0; y < 36; ++y) EXPECT_TRUE(picture.at(0, y) == white && picture.at(47, y) == white);
    EXPECT_LT(picture.at(30, 27).g, 245);  // At the crate's foot.
  }
}

TEST_P(Picture, LayersAndViewsDescribeTheFirstSurface) {
  Scene scene = ball_in_blue();
  scene.materials.edit(0).parameters = metal({0.9f, 0.5f, 0.1f}, 0.0f);
  Rendered renderer(device(), scene);
  const PassImages layers = renderer.layers();
  const Vec3 normal(0.4375f, 0.1875f,
                    std::sqrt(1.0f - square(0.4375f) - square(0.1875f)));  // At pixel (19, 14).
  EXPECT_LT(distance(Vec3(layers.at(PassId::Albedo).at(19, 14)), {0.9f, 0.5f, 0.1f}), 1e-5f);
  EXPECT_LT(distance(Vec3(layers.at(PassId::Normal).at(19, 14)), normal), 0.01f);
  EXPECT_NEAR(layers.at(PassId::Center).at(19, 14).x, 2.0f - normal.z, 1e-5f);
  EXPECT_EQ(layers.at(PassId::Center).at(19, 14).y, 0.0f);
  EXPECT_EQ(Vec2(layers.at(PassId::Center).at(0, 0)), Vec2(kInfinity, -1.0f));
  EXPECT_GT(layers.at(PassId::Center).at(19, 14).z, layers.at(PassId::Center).at(0, 0).z);

  scene.display = {.exposure = 5.0f, .view = View::Normal};
  EXPECT_FALSE(renderer.redo(scene).restarted);
  EXPECT_THAT(renderer.picture().at(19, 14), is_about(183, 151, 239));
  for (const View view : {View::Albedo, View::Depth, View::Id, View::Cost}) {
    scene.display.view = view;
    renderer.redo(scene);
    EXPECT_NE(renderer.picture().at(19, 14), renderer.picture().at(0, 0));
  }
}

TEST_P(Picture, TheIdLayerIsWhatTheTracingStageFinds) {
  Scene scene = make_showcase();
  scene.camera.aperture = 0.0f;
  scene.output = {{24, 16}, 0};
  Renderer renderer(device());
  renderer.set_scene(scene);
  const FloatImage probe = renderer.layers().at(PassId::Center);
  std::vector<uint32_t> nodes;
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].geometry != kNone) nodes.push_back(node);
  }
  for (uint32_t y = 0; y < 16; ++y) {
    for (uint32_t x = 0; x < 24; ++x) {
      const float id = probe.at(x, y).y;
      EXPECT_EQ(id < 0.0f ? kNone : nodes[static_cast<size_t>(id)],
                renderer.pick((Vec2(x, y) + 0.5f) / Vec2(24, 16)).value_or(Pick{}).node);
    }
  }
}

TEST_P(Picture, AShiftSlidesThePictureWithoutTurningTheCamera) {
  Scene scene = ball_in_blue();
  const FloatImage centered = Rendered(device(), scene).layers().at(PassId::Center);
  scene.camera.shift = {0.25f, 0.125f};
  const FloatImage shifted = Rendered(device(), scene).layers().at(PassId::Center);
  EXPECT_NEAR(shifted.at(19 - 8, 14 + 4).x, centered.at(19, 14).x, 1e-5f);
}

}  // namespace
}  // namespace glimmer::test
