// Light that only photons can find, against values that are known.
#include "frames.h"
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(Caustics);

constexpr float kGlass = 1.5f;
constexpr float kGrey = 0.5f;

MaterialParameters clear_solid(float ior = kGlass) {
  return {.base_color = Vec3(1.0f), .roughness = 0.0f, .ior = ior, .transmission = 1.0f};
}

float head_on_reflectance(float ior) { return square((ior - 1.0f) / (ior + 1.0f)); }

/// A small grey patch at the origin, which sends back next to no light. The camera sees only its middle.
struct LitPatch : Stage {
  explicit LitPatch(Vec3 eye = {0.0f, 0.3f, 0.3f}, float side = 0.2f) {
    add_floor(0.0f, side, lambert(Vec3(kGrey)));
    scene.camera = {.eye = eye, .fov = glm::degrees(0.25f * side / length(eye))};
    scene.output = {{32, 32}, 128};
  }

  void add_sun() { builder.place_light({.kind = LightKind::Directional, .intensity = 1.0f}, kY, -kY); }

  float irradiance(const Device& device) const {
    return average(mean_color(render(device, scene))) * kPi / kGrey;
  }

  /// What the plain integrator misses of that.
  float caustic_irradiance(const Device& device) {
    const float all = irradiance(device);
    scene.paths.integrator = Integrator::Plain;
    scene.output.samples = 8;
    return all - irradiance(device);
  }
};

TEST_P(Caustics, ALampInAHollowSphereLosesNoLight) {
  LitPatch stage({0.0f, 0.6f, 0.6f}, 2.0f);
  stage.builder.place_light({.kind = LightKind::Point, .intensity = 1.0f}, kY, -kY);
  const float bare = stage.irradiance(device());
  const uint32_t glass = stage.material(clear_solid());
  stage.builder.add_sphere("Outside", {kY, 0.03f}, glass);
  stage.builder.add_sphere("Inside", {kY, -0.025f}, glass);
  stage.scene.output = {{64, 64}, 128};
  EXPECT_NEAR(stage.irradiance(device()) / bare, 1.0f, 0.03f);  // What is reflected leaves by the other side.
  stage.scene.paths.integrator = Integrator::Plain;
  EXPECT_EQ(stage.irradiance(device()), 0.0f);
}

TEST_P(Caustics, WhatAShadeReflectsOntoASmallLampComesBackWithoutFireflies) {
  LitPatch stage({0.0f, 0.6f, 0.6f}, 2.0f);
  MaterialParameters lamp = lambert(Vec3(1.0f));
  lamp.emission_strength = 1e4f;
  stage.builder.add_sphere("Lamp", {kY, 0.005f}, stage.material(lamp));
  stage.scene.output.size = {64, 64};
  const FloatImage bare = render(device(), stage.scene);
  const uint32_t glass = stage.material(clear_solid());
  stage.builder.add_sphere("Outside", {kY, 0.1f}, glass);
  stage.builder.add_sphere("Inside", {kY, -0.095f}, glass);
  const FloatImage shaded = render(device(), stage.scene);
  EXPECT_NEAR(mean_color(shaded).x / mean_color(bare).x, 1.0f, 0.02f);  // The glass alone passes 0.92.
  EXPECT_LT(relative_error(shaded, bare), 0.05f);
}

TEST_P(Caustics, TheSunThroughASlabLosesWhatBothFacesReflect) {
  LitPatch stage;
  stage.builder.add_mesh("Slab", make_box({0.4f, 0.1f, 0.4f}), stage.material(clear_solid()),
                         translation(2.0f * kY));
  stage.add_sun();
  const float reflectance = head_on_reflectance(kGlass);
  EXPECT_NEAR(stage.irradiance(device()), (1.0f - reflectance) / (1.0f + reflectance), 0.02f);
  stage.scene.paths.max_depth = 3;
  EXPECT_NEAR(stage.irradiance(device()), square(1.0f - reflectance), 0.02f);
  stage.scene.paths.max_depth = 2;
  EXPECT_EQ(stage.irradiance(device()), 0.0f);
}

TEST_P(Caustics, APoolsFloorSeenFromAboveIsDimmedByTheSquareOfTheIndex) {
  constexpr float kWater = 1.33f;
  LitPatch stage({0.0f, 2.0f, 0.02f});
  stage.add_floor(1.0f, 0.4f, clear_solid(kWater));
  stage.add_sun();
  EXPECT_NEAR(stage.irradiance(device()), square((1.0f - head_on_reflectance(kWater)) / kWater), 0.015f);
}

TEST_P(Caustics, ABallLensConcentratesLightAroundItsFocus) {
  // Near the axis, the beam's width is in proportion to the distance from the focus.
  constexpr float kRadius = 1.0f;
  constexpr float kHeight = 2.0f;
  constexpr float kFocalLength = kGlass * kRadius / (2.0f * (kGlass - 1.0f));
  LitPatch stage({0.0f, 0.05f, 0.05f}, 0.08f);
  stage.builder.add_sphere("Lens", {kHeight * kY, kRadius}, stage.material(clear_solid()));
  stage.add_sun();
  stage.scene.paths.max_depth = 3;
  stage.scene.output = {{64, 64}, 512};
  const float expected = square((1.0f - head_on_reflectance(kGlass)) / (1.0f - kHeight / kFocalLength));
  EXPECT_NEAR(stage.irradiance(device()) / expected, 1.0f, 0.03f);
}

TEST_P(Caustics, AMirrorShowsAnImageOfTheLamp) {
  LitPatch stage;
  stage.builder.add_mesh("Mirror", make_quad(1.5f * kY, 0.4f * kX, 0.4f * kZ),
                         stage.material({.base_color = Vec3(1.0f), .metallic = 1.0f, .roughness = 0.0f}));
  stage.builder.place_light({.kind = LightKind::Point, .intensity = 1.0f}, kY, -kY);
  stage.scene.paths.max_depth = 2;
  EXPECT_NEAR(stage.irradiance(device()), 1.0f + 1.0f / 4.0f, 0.01f);
}

/// A lamp that the plain integrator can find, whose light is shared between camera paths and photons. The far
/// floor makes it count as small.
Scene lamp_over(const MaterialParameters& ball) {
  Stage stage;
  stage.add_floor(0.0f, 20.0f, lambert(Vec3(kGrey)));
  stage.builder.add_sphere("Ball", {0.7f * kY, 0.4f}, stage.material(ball));
  stage.builder.add_rectangle_light("Lamp", 1.5f * kY, 0.6f * kX, 0.6f * kZ, Vec3(5.0f));
  stage.scene.camera = {.eye = {0.0f, 0.25f, 0.9f}, .fov = 25.0f};
  stage.scene.output = {{48, 48}, 384};
  stage.scene.paths = {.max_depth = 6};
  return stage.scene;
}

void expect_as_plain(const Device& device, Scene scene) {
  const FloatImage with_photons = render(device, scene);
  scene.paths.integrator = Integrator::Plain;
  const FloatImage plain = render(device, scene);
  EXPECT_NE(with_photons.pixels, plain.pixels);
  EXPECT_NEAR(average(mean_color(with_photons) / mean_color(plain)), 1.0f, 0.01f);
  EXPECT_LT(relative_error(shrink(with_photons, 12), shrink(plain, 12)), 0.04f);
}

TEST_P(Caustics, AgreeWithThePlainIntegratorThroughSmoothAndRoughGlass) {
  MaterialParameters glass = clear_solid();
  expect_as_plain(device(), lamp_over(glass));
  glass.roughness = 0.15f;
  glass.attenuation_color = {0.9f, 0.5f, 0.3f};
  glass.dispersion = 1.0f;
  expect_as_plain(device(), lamp_over(glass));
}

TEST_P(Caustics, AgreeWithThePlainIntegratorInFog) {
  Scene scene = lamp_over(clear_solid());
  SceneBuilder builder(scene, "fog");
  builder.add_mesh(
      "Fog", make_box({0.8f, 0.28f, 0.8f}),
      builder.add_material("", {.medium_only = true, .medium_density = 5.0f, .medium_anisotropy = 0.3f}),
      translation(0.15f * kY));
  expect_as_plain(device(), scene);
}

TEST_P(Caustics, AreTheSameInAGridAsInFogOfItsDensity) {
  const auto picture = [&](bool is_grid) {
    Scene scene = lamp_over(clear_solid());
    scene.paths.max_depth = 3;
    SceneBuilder builder(scene, "fog");
    const Transform place = translation({-0.4f, 0.01f, -0.4f}) * scaling({0.8f, 0.28f, 0.8f});
    if (is_grid) {
      const Grid grid{Cells(UVec3(1), 1, std::array{0.25f})};
      scene.geometries.push_back(std::make_shared<const Geometry>(std::make_shared<const Grid>(grid)));
      builder.add_node({"Grid", kNone, place, scene.geometries.size() - 1,
                        builder.add_material("", {.medium_density = 20.0f})});
    } else {
      builder.add_mesh("Fog", make_box(Vec3(1.0f)),
                       builder.add_material("", {.medium_only = true, .medium_density = 5.0f}),
                       place * translation(Vec3(0.5f)));
    }
    return shrink(render(device(), scene), 12);
  };
  const FloatImage in_grid = picture(true);
  const FloatImage in_fog = picture(false);
  EXPECT_NEAR(average(mean_color(in_grid) / mean_color(in_fog)), 1.0f, 0.01f);
  EXPECT_LT(relative_error(in_grid, in_fog), 0.04f);
}

TEST_P(Caustics, AMovingMirrorGivesItsLightForAsLongAsItIsInPlace) {
  // It passes over the lamp for a quarter of the time.
  LitPatch stage({0.0f, 0.4f, 0.1f}, 1.0f);
  stage.scene.output.size = {96, 96};
  const uint32_t mirror =
      stage.builder.add_mesh("Mirror", make_quad(1.5f * kY, 0.5f * kX, 0.1f * kZ),
                             stage.material({.base_color = Vec3(1.0f), .metallic = 1.0f, .roughness = 0.0f}),
                             translation(-0.5f * kX));
  stage.scene.nodes.edit(mirror).end_transform = translation(1.5f * kX);
  stage.builder.place_light({.kind = LightKind::Point, .intensity = 1.0f}, kY, -kY);
  stage.scene.paths.max_depth = 2;
  EXPECT_NEAR(stage.caustic_irradiance(device()) / (0.25f / 4.0f), 1.0f, 0.05f);
}

TEST_P(Caustics, AFaintOneKeepsItsLightThoughFewSamplesHavePhotons) {
  LitPatch stage;
  constexpr float kReflectance = 0.05f;
  stage.builder.add_mesh(
      "Mirror", make_quad(1.5f * kY, 0.4f * kX, 0.4f * kZ),
      stage.material({.base_color = Vec3(kReflectance), .metallic = 1.0f, .roughness = 0.0f}));
  stage.builder.place_light({.kind = LightKind::Point, .intensity = 1.0f}, kY, -kY);
  stage.scene.paths.max_depth = 2;
  stage.scene.output = {{128, 128}, 72};  // It ends just after a group that has them.
  EXPECT_NEAR(stage.caustic_irradiance(device()) / (kReflectance / 4.0f), 1.0f, 0.1f);
}

TEST_P(Caustics, AFlightDoesWithoutFaintOnesUntilTheyGrowBright) {
  LitPatch stage;
  const uint32_t mirror = stage.material({.base_color = Vec3(0.004f), .metallic = 1.0f, .roughness = 0.0f});
  stage.builder.add_mesh("Mirror", make_quad(1.5f * kY, 0.4f * kX, 0.4f * kZ), mirror);
  stage.builder.place_light({.kind = LightKind::Point, .intensity = 1.0f}, kY, -kY);
  stage.scene.paths.max_depth = 2;
  stage.scene.output.samples = 1;
  stage.scene.display.denoise = false;
  Screen screen(device());
  screen.dwell(stage.scene, 1);
  const uint64_t rays_with_photons = screen.stats().rays;
  screen.dwell(stage.scene, 4);
  EXPECT_LT(2 * screen.stats().rays, rays_with_photons);

  // The lamp's image is twice as far away as the lamp.
  stage.scene.materials.edit(mirror).parameters.base_color = Vec3(1.0f);
  EXPECT_NEAR(mean_color(screen.dwell(stage.scene, 34)).x * kPi / kGrey, 1.25f, 0.05f);
}

TEST_P(Caustics, AreTheSameAfterEditsAndHoweverTheSamplesAreAskedFor) {
  Scene scene = lamp_over(clear_solid());
  scene.output.samples = 21;
  const FloatImage fresh = render(device(), scene);
  Scene other = lamp_over(clear_solid(1.2f));
  other.output.samples = 5;
  Rendered renderer(device(), other);
  for (const uint32_t samples : {3u, 10u, 21u}) {
    scene.output.samples = samples;
    renderer.redo(scene);
  }
  EXPECT_EQ(renderer.radiance().pixels, fresh.pixels);
}

}  // namespace
}  // namespace glimmer::test
