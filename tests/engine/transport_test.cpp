// The ways of finding light must agree with each other and with theory, behind glass too.
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(Transport);

MaterialParameters sheet(Vec3 color = Vec3(1.0f)) {
  MaterialParameters parameters = glass(1.5f);
  parameters.thin_walled = true;
  parameters.base_color = color;
  return parameters;
}

/// Each pixel within 4% and the mean within 1%, for pixels that have 65,536 samples.
void expect_searches_to_agree(const Device& device, Scene scene) {
  scene.output = {{32, 32}, 256};
  const FloatImage both = shrink(render(device, scene), 16);
  for (const LightSearch search : {LightSearch::ByLight, LightSearch::ByMaterial}) {
    scene.paths.light_search = search;
    const FloatImage alone = shrink(render(device, scene), 16);
    EXPECT_NE(alone.pixels, both.pixels);
    EXPECT_NEAR(average(mean_color(alone) / mean_color(both)), 1.0f, 0.01f) << static_cast<int>(search);
    for (size_t index = 0; index < both.pixels.size(); ++index) {
      EXPECT_LT(distance(Vec3(alone.pixels[index] / both.pixels[index]), Vec3(1.0f)), 0.04f) << index;
    }
  }
}

void add_lamps(Stage& stage) {
  stage.builder.add_rectangle_light("", {0.0f, 2.0f, -1.0f}, 4.0f * kX, 3.0f * kZ, {2.0f, 1.5f, 1.0f});
  stage.builder.add_sphere_light("", {{-3.0f, 1.6f, 0.0f}, 0.9f}, {1.0f, 1.0f, 3.0f});
  stage.scene.camera = {.eye = {0.0f, 0.4f, 0.5f}, .fov = 50.0f};
}

TEST_P(Transport, AimingScatteringAndBothGiveTheSamePicture) {
  MaterialParameters velvet = plastic({0.2f, 0.3f, 0.6f}, 0.6f);
  velvet.sheen_color = Vec3(0.7f);
  velvet.clearcoat = 1.0f;
  velvet.clearcoat_roughness = 0.4f;
  MaterialParameters brushed = metal({0.9f, 0.7f, 0.4f}, 0.45f);
  brushed.anisotropy = 0.6f;
  for (const MaterialParameters& material : {plastic(Vec3(0.5f), 0.4f), velvet, brushed, glass(2.0f, 0.9f)}) {
    Stage stage;
    add_lamps(stage);
    stage.add_floor(0.0f, 10.0f, material);
    stage.add_floor(-0.5f, 10.0f, emitter(Vec3(0.5f)));
    stage.scene.paths.max_depth = 1;
    expect_searches_to_agree(device(), stage.scene);
  }
}

TEST_P(Transport, NothingIsCountedTwiceBehindPanes) {
  MaterialParameters slab = glass(1.5f);
  slab.attenuation_color = {0.3f, 0.6f, 0.9f};
  for (const uint32_t depth : {4u, 6u}) {  // Just enough to reach the lamps, and more.
    Stage stage;
    add_lamps(stage);
    stage.add_floor(0.0f, 10.0f, plastic(Vec3(0.7f), 0.5f));
    stage.add_floor(0.5f, 10.0f, sheet({1.0f, 0.8f, 0.7f}));
    stage.builder.add_mesh("Slab", make_box({10.0f, 0.1f, 10.0f}), stage.material(slab),
                           translation(0.6f * kY));
    stage.scene.paths = {.max_depth = depth, .solid_panes = true};
    expect_searches_to_agree(device(), stage.scene);
  }
}

/// The sun straight above a floor of albedo 0.5 gives a radiance of 1 in the open.
void light_from_above(Stage& stage) {
  stage.look_at_floor();
  stage.builder.place_light({.kind = LightKind::Directional, .intensity = 2.0f * kPi}, Vec3(0.0f));
  stage.scene.output.samples = 1;
}

TEST_P(Transport, SunlightCrossesThinGlassWithoutNoise) {
  const Vec3 tint(1.0f, 0.5f, 0.25f);
  Stage stage;
  light_from_above(stage);
  stage.add_floor(1.0f, 0.001f, sheet(tint));
  stage.add_floor(2.0f, 0.001f, sheet());
  stage.scene.paths.max_depth = 3;
  for (const Vec4& pixel : render(device(), stage.scene).pixels) {
    EXPECT_LT(distance(Vec3(pixel), 0.96f * 0.96f * tint), 1e-4f);
  }
  stage.scene.paths.max_depth = 2;
  EXPECT_EQ(mean_color(render(device(), stage.scene)), Vec3(0.0f)) << "each pane costs a bounce";

  stage.scene.paths.max_depth = 8;
  stage.add_floor(3.0f, 0.001f, lambert(Vec3(0.0f)));
  EXPECT_EQ(mean_color(render(device(), stage.scene)), Vec3(0.0f))
      << "what lies beyond still casts its shadow";
}

TEST_P(Transport, PlainPathsFindSunlightThroughSolidGlassOnlyIfAskedTo) {
  MaterialParameters slab = glass(1.5f);
  slab.attenuation_color = {0.25f, 0.49f, 1.0f};
  Stage stage;
  light_from_above(stage);
  stage.builder.add_mesh("Slab", make_box({0.001f, 0.5f, 0.001f}), stage.material(slab), translation(kY));
  stage.scene.paths = {.max_depth = 3, .integrator = Integrator::Plain};
  EXPECT_EQ(mean_color(render(device(), stage.scene)), Vec3(0.0f));
  stage.scene.paths.solid_panes = true;
  EXPECT_LT(distance(mean_color(render(device(), stage.scene)), 0.96f * 0.96f * Vec3(0.5f, 0.7f, 1.0f)),
            1e-4f);
}

TEST_P(Transport, AHalfOpaqueSphereHasTwoSides) {
  MaterialParameters gauze = lambert(Vec3(0.0f));
  gauze.alpha_mode = AlphaMode::Blend;
  gauze.opacity = 0.5f;
  Stage stage;
  stage.builder.add_sphere("", {}, stage.material(gauze));
  stage.scene.environment = {.kind = EnvironmentKind::Color};
  stage.scene.camera.fov = 10.0f;
  EXPECT_NEAR(mean_color(render(device(), stage.scene)).x, 0.25f, 0.01f);
}

TEST_P(Transport, TheClampLimitsIndirectLightAlone) {
  Stage stage;
  light_from_above(stage);
  stage.scene.paths.clamp = 0.01f;
  EXPECT_NEAR(mean_color(render(device(), stage.scene)).x, 1.0f, 1e-5f);

  // Under a glowing ceiling, the light of each further bounce is far above the limit.
  stage.add_floor(1.0f, 100.0f, [] {
    MaterialParameters ceiling = lambert(Vec3(1.0f));
    ceiling.emission_strength = 10.0f;
    ceiling.emits_both_sides = true;
    return ceiling;
  }());
  stage.scene.paths.light_search = LightSearch::ByMaterial;
  stage.scene.output.samples = 64;
  const float direct = mean_color(render(device(), stage.scene)).x;
  stage.scene.paths.max_depth = 3;
  const float clamped = mean_color(render(device(), stage.scene)).x;
  stage.scene.paths.clamp = 0.0f;
  EXPECT_NEAR(direct, 5.0f, 0.05f);
  EXPECT_GT(clamped, direct);
  EXPECT_LT(clamped, direct + 0.0101f);
  EXPECT_NEAR(mean_color(render(device(), stage.scene)).x, 7.5f, 0.1f);
}

}  // namespace
}  // namespace glimmer::test
