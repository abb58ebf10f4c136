// Light in media, against values that are known from theory.
#include "fog_stage.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(Media);

const Vec3 kNothing(0.0f);
const Vec3 kRates(0.2f, 0.5f, 0.9f);

/// Glass that neither bends nor reflects, so that only its medium shows.
MaterialParameters clear_solid(Vec3 absorption, Vec3 scattering) {
  MaterialParameters solid = glass(1.0f);
  set_medium(solid, absorption, scattering);
  return solid;
}

TEST_P(Media, AnAbsorbingSlabFollowsBeerLambert) {
  for (const Vec3 rates : {Vec3(0.6f), kRates, Vec3(0.0f, 0.7f, 0.1f)}) {
    for (int kind = 0; kind < 5; ++kind) {
      FogStage stage;
      stage.surround_with_white();
      stage.look_along_z(5.0f * kZ);
      MaterialParameters solid = clear_solid(rates, kNothing);
      solid.nests = kind == 3;
      if (kind < 2) stage.add_even(kind == 0, medium(rates, kNothing));
      if (kind == 2) stage.builder.add_sphere("Ball", {}, stage.material(medium(rates, kNothing)));
      if (kind > 2) stage.add_cube(solid);
      EXPECT_THAT(stage.mean(device()), is_within(0.015f, exp(-2.0f * rates))) << "kind " << kind;
    }
  }
}

TEST_P(Media, ACameraInFogSeesOnlyWhatIsInFrontOfIt) {
  for (const bool is_grid : {false, true}) {
    FogStage stage;
    stage.surround_with_white();
    stage.look_along_z({0.1f, 0.2f, 0.25f});
    stage.scene.paths.max_depth = 0;
    stage.add_even(is_grid, medium(kRates, kNothing));
    EXPECT_THAT(stage.mean(device()), is_within(0.015f, exp(-1.25f * kRates)));
  }
}

/// Blending makes a line's integral through the cells' centres equal to their sum.
TEST_P(Media, AVaryingGridDimsByItsIntegralBothRaysAndShadows) {
  const Cells cells =
      cells_of({1, 45, 45}, [](Vec3 p) { return 3.0f * std::sin(9.0f * p.y) * std::sin(8.0f * p.z); });
  Vec2 depths(0.0f);  // Along y and along z, through the middle.
  for (uint32_t cell = 0; cell < 45; ++cell)
    depths += Vec2(cells.at({0, cell, 22}), cells.at({0, 22, cell})) * (2.0f / 45.0f);

  FogStage seen;
  seen.surround_with_white();
  seen.look_along_z(5.0f * kZ);
  seen.add_grid({cells, kTwoUnitCube}, medium(kRates, kNothing));
  EXPECT_THAT(seen.mean(device()), is_within(0.02f, exp(-depths.y * kRates)));

  FogStage shadowed;
  shadowed.look_at_floor();
  shadowed.builder.place_light({.kind = LightKind::Directional, .intensity = 2.0f * kPi}, kNothing);
  shadowed.add_grid({cells, kTwoUnitCube}, medium(kRates, kNothing), translation(3.0f * kY));
  EXPECT_THAT(shadowed.mean(device()), is_within(0.02f, exp(-depths.x * kRates)));
}

TEST_P(Media, ThoseThatOverlapAddUp) {
  FogStage stage;
  stage.surround_with_white();
  stage.look_along_z();
  stage.add_cube(medium(Vec3(0.1f), kNothing));
  stage.add_cube(medium({0.2f, 0.0f, 0.1f}, kNothing));
  for (int copy = 0; copy < 20; ++copy)
    stage.add_grid(even_grid(), medium(0.02f * kRates, kNothing), translation(0.1f * copy * kZ));
  EXPECT_THAT(stage.mean(device()), is_within(0.02f, exp(-2.0f * (Vec3(0.3f, 0.1f, 0.2f) + 0.4f * kRates))));
}

TEST_P(Media, ASolidDisplacesFogAndOtherSolids) {
  FogStage stage;
  stage.surround_with_white();
  stage.look_along_z();
  stage.add_cube(medium(0.2f * kRates, kNothing), scaling(Vec3(3.0f)));
  stage.add_cube(clear_solid(Vec3(0.3f), kNothing));
  stage.add_cube(glass(1.0f), scaling(Vec3(0.5f)));
  EXPECT_THAT(stage.mean(device()), is_within(0.015f, exp(-0.8f * kRates - 0.3f)));
}

TEST_P(Media, InkThatOverlapsItsGlassInFogIsBlackAndFinite) {
  MaterialParameters ink = glass(1.0f);
  ink.attenuation_color = kNothing;
  ink.attenuation_distance = 0.01f;
  FogStage stage;
  stage.surround_with_white();
  stage.look_along_z();
  stage.add_cube(medium(kRates, kNothing), scaling(Vec3(3.0f)));
  stage.add_cube(glass(1.0f), translation(0.5f * kZ));
  stage.add_cube(ink, translation(-0.5f * kZ));
  EXPECT_LT(max_component(stage.mean(device())), 1e-3f);
}

TEST_P(Media, FogThatIsFlushWithAFloorNeitherLeaksNorLetsGo) {
  for (const bool is_grid : {false, true}) {
    FogStage stage;
    stage.look_at_floor();
    stage.builder.place_light({.intensity = 32.0f * kPi}, 4.0f * kY);
    stage.add_even(is_grid, medium(kRates, kNothing), translation(kY));
    EXPECT_THAT(stage.mean(device()),
                is_within(0.02f, exp(-(2.0f + length(stage.scene.camera.eye)) * kRates)));
  }
}

TEST_P(Media, ShadowRaysAreDimmedOnBothSidesOfAPane) {
  MaterialParameters pane = glass(1.0f);
  pane.thin_walled = true;
  FogStage stage;
  stage.look_at_floor();
  stage.scene.paths = {.max_depth = 4, .solid_panes = true};
  stage.builder.place_light({.kind = LightKind::Directional, .intensity = 2.0f * kPi}, kNothing);
  stage.add_cube(medium(kRates, kNothing), translation(3.0f * kY));
  stage.add_floor(3.0f, 1.0f, pane);
  stage.add_cube(clear_solid(Vec3(0.25f), kNothing), translation(6.0f * kY));
  EXPECT_THAT(stage.mean(device()), is_within(0.005f, exp(-2.0f * kRates - 0.5f)));
}

TEST_P(Media, WhatOnlyScattersVanishesInAFurnace) {
  MaterialParameters wax{.base_color = Vec3(1.0f), .specular = 0.0f, .diffuse_transmission = 1.0f};
  MaterialParameters jade = glass(1.5f);
  set_medium(wax, kNothing, 2.0f * kRates);
  set_medium(jade, kNothing, 2.0f * kRates);
  for (int kind = 0; kind < 5; ++kind) {
    FogStage stage;
    stage.scene.environment = sampled_grey_map(1.0f);
    stage.scene.camera.fov = 18.0f;
    stage.scene.paths.max_depth = 300;
    stage.scene.output.samples = 128;
    if (kind == 0)
      stage.add_grid({DeclaredCells{UVec3(24), CloudPattern{}}, kTwoUnitCube},
                     medium(kNothing, Vec3(8.0f), 0.8f));
    if (kind == 1 || kind == 2) stage.add_grid(lumpy_grid(), medium(kNothing, 2.0f * kRates, -0.3f));
    if (kind == 2) stage.add_cube(medium(kNothing, {1.0f, 0.0f, 0.3f}, 0.5f), translation(Vec3(0.3f)));
    if (kind > 2) stage.builder.add_sphere("Ball", {}, stage.material(kind == 3 ? wax : jade));
    EXPECT_THAT(stage.mean(device()), is_within(0.02f, Vec3(1.0f))) << "kind " << kind;
  }
}

TEST_P(Media, ASlabGlowsByWhatItAbsorbs) {
  MaterialParameters gas = medium(kRates, Vec3(0.3f));
  gas.medium_emission_color = {1.0f, 0.5f, 0.25f};
  gas.medium_emission_strength = 4.0f;
  const Vec3 rates = kRates + 0.3f;
  for (const bool is_grid : {false, true}) {
    FogStage stage;
    stage.look_along_z();
    stage.scene.paths.max_depth = 0;
    stage.add_even(is_grid, gas);
    EXPECT_THAT(stage.mean(device()),
                is_within(0.015f, Vec3(4.0f, 2.0f, 1.0f) * kRates / rates * (1.0f - exp(-2.0f * rates))));
  }
}

TEST_P(Media, ARampAndCellsOfColourScaleTheMedium) {
  MaterialParameters gas = medium(Vec3(0.5f), Vec3(0.5f));
  gas.medium_emission_strength = 1.0f;
  gas.medium_ramp = {2, {{{0.0f, Vec3(1.0f), 1.0f}, {1.0f, {1.0f, 0.0f, 0.5f}, 0.2f}}}};
  // The highest value is on the faces of x, which the line does not come near.
  const Grid grid{DeclaredCells{UVec3(9), FacedPattern{1.0f, {2.0f, 1.0f, 1.0f}}}, kTwoUnitCube,
                  Cells(UVec3(1), 3, std::vector{0.2f, 1.0f, 0.0f}), Cells(UVec3(1), 1, std::vector{3.0f})};
  FogStage stage;
  stage.look_along_z();
  stage.scene.paths.max_depth = 0;
  stage.add_grid(grid, gas);
  const Vec3 tint(1.0f, 0.5f, 0.75f);
  const Vec3 albedo = 0.5f * tint * Vec3(0.2f, 1.0f, 0.0f);
  EXPECT_THAT(stage.mean(device()),
              is_within(0.01f, 3.0f * tint * (1.0f - albedo) * (1.0f - std::exp(-1.2f))));
}

TEST_P(Media, SingleScatteringOfAPointLightMatchesQuadrature) {
  constexpr float kG = 0.6f;
  constexpr int kSteps = 2000;
  const Vec3 lamp(0.1f, 0.7f, -0.2f);
  Vec3 expected(0.0f);
  for (int step = 0; step < kSteps; ++step) {
    const float along = (step + 0.5f) * 2.0f / kSteps;
    const Vec3 to_lamp = lamp - Vec3(0.1f, 0.2f, 1.0f - along);
    const float phase =
        (1.0f - kG * kG) / (4.0f * kPi * std::pow(1.0f + kG * kG + 2.0f * kG * normalize(to_lamp).z, 1.5f));
    expected += kRates * phase * exp(-(kRates + 0.2f) * (along + length(to_lamp))) / length_squared(to_lamp) *
                (2.0f / kSteps);
  }
  MaterialParameters solid = clear_solid(kNothing, kRates);
  solid.medium_anisotropy = kG;
  solid.attenuation_color = Vec3(std::exp(-0.2f));
  for (int kind = 0; kind < 3; ++kind) {
    FogStage stage;
    stage.look_along_z();
    stage.scene.paths.max_depth = kind == 2 ? 2 : 1;
    stage.builder.place_light({}, lamp);
    stage.add_even(kind == 0, kind == 2 ? solid : medium(Vec3(0.2f), kRates, kG));
    EXPECT_THAT(stage.mean(device()), is_within(0.015f, expected)) << "kind " << kind;
  }
}

/// A ball in a medium, on a floor and under a lamp.
FogStage lit_fog(bool is_grid, const Transform& world = {}) {
  const float scale = length(world.linear[0]);
  FogStage stage;
  stage.add_floor(-1.0f, 6.0f, lambert(Vec3(0.6f)));
  stage.builder.add_sphere("Ball", {{0.4f, -0.6f, 0.0f}, 0.4f}, stage.material(lambert({0.8f, 0.3f, 0.2f})));
  stage.builder.add_rectangle_light("Lamp", {-0.3f, 1.2f, 0.0f}, 1.8f * kX, 1.8f * kZ, Vec3(2.0f));
  stage.add_even(is_grid, medium(Vec3(0.1f / scale), kRates / scale, 0.4f));
  for (uint32_t node = 0; node < stage.scene.nodes.size(); ++node)
    stage.scene.nodes.edit(node).transform = world * stage.scene.nodes[node].transform;
  stage.scene.environment = {.kind = EnvironmentKind::Color, .color = Vec3(0.1f)};
  stage.scene.camera = {
      .eye = transform_point(world, {1.0f, 0.8f, 4.5f}), .target = world.translation, .fov = 25.0f};
  return stage;
}

/// Aiming alone has no finite variance beside a lamp, so it is tried only with the lamp above the medium.
TEST_P(Media, EveryWayOfFindingLightAgreesAndSoDoAGridAndAMesh) {
  constexpr uint32_t kLamp = 2;
  for (const LightSearch search : {LightSearch::ByLight, LightSearch::ByMaterial}) {
    const auto picture = [&](bool is_grid, LightSearch chosen) {
      Scene scene = lit_fog(is_grid).scene;
      if (search == LightSearch::ByMaterial) scene.nodes.edit(kLamp).transform.translation.y -= 0.4f;
      scene.paths.light_search = chosen;
      return shrink(render(device(), scene), 4);
    };
    const FloatImage reference = picture(false, LightSearch::Both);
    const FloatImage image = picture(true, search);
    EXPECT_THAT(mean_color(image), is_within(0.015f, mean_color(reference)));
    EXPECT_LT(relative_error(image, reference), 0.04f);
  }
}

TEST_P(Media, LookTheSameAtAnyScale) {
  for (const bool is_grid : {false, true}) {
    const auto mean_in = [&](const Transform& world) {
      FogStage stage = lit_fog(is_grid, world);
      stage.scene.output.samples = 64;
      return stage.mean(device());
    };
    const Vec3 reference = mean_in({});
    for (const float scale : {1e-3f, 1e5f}) {
      const Transform world = scaling(Vec3(scale)) * translation({30.0f, -20.0f, 10.0f});
      EXPECT_THAT(mean_in(world), is_within(0.005f, reference)) << scale;
    }
  }
}

TEST_P(Media, TheDensestAndTheMostLopsidedGiveFiniteLight) {
  for (const float anisotropy : {-0.99f, 0.99f}) {
    FogStage stage = lit_fog(false);
    stage.scene.output.samples = 2;
    stage.add_grid(lumpy_grid(), medium(kNothing, {1e9f, 0.0f, 1.0f}, anisotropy));
    stage.add_cube(medium(Vec3(1e8f), Vec3(1e8f), anisotropy), translation(kX) * scaling(Vec3(0.3f)));
    stage.add_grid({Cells(UVec3(5))}, medium(kRates, kRates));
    stage.add_grid(even_grid(), medium(kRates, kRates), scaling({1.0f, 0.0f, 1.0f}));
    EXPECT_GT(average(stage.mean(device())), 0.0f);
  }
}

}  // namespace
}  // namespace glimmer::test
