// Media as objects of a scene: edits, picking, the backdrop and the denoiser.
#include "fog_stage.h"
#include "glimmer/scene/hierarchy.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(MediaInScenes);

/// Node 0 is a wall, and node 1 is smoke before it.
FogStage smoke_and_wall() {
  FogStage stage;
  stage.scene.output.samples = 4;
  stage.scene.environment.kind = EnvironmentKind::Sky;
  stage.builder.add_mesh("Wall", make_quad(-2.0f * kZ, 9.0f * kX, 9.0f * kY),
                         stage.material(lambert(Vec3(0.5f))));
  stage.add_grid(even_grid(), medium(Vec3(0.2f), {0.5f, 1.0f, 1.5f}));
  return stage;
}

TEST_P(MediaInScenes, AMediumsFieldsUploadOnlyItsRecord) {
  Scene scene = smoke_and_wall().scene;
  Rendered renderer(device(), scene);
  const FloatImage before = renderer.radiance();
  MaterialParameters& smoke = scene.materials.edit(1).parameters;
  smoke.medium_density = 7.0f;
  smoke.medium_albedo = Vec3(0.3f);
  smoke.medium_anisotropy = 0.5f;
  smoke.medium_ramp = {1, {{{0.5f, kX, 0.5f}}}};
  const SceneUpdate update = renderer.redo(scene);
  EXPECT_EQ(update.materials_uploaded, 1u);
  EXPECT_EQ(update.geometries_uploaded + update.instances_uploaded + update.trees_built, 0u);
  EXPECT_FALSE(update.top_level_built || update.lights_built);
  EXPECT_NE(renderer.radiance().pixels, before.pixels);
  EXPECT_EQ(renderer.radiance().pixels, render(device(), scene).pixels);
}

TEST_P(MediaInScenes, EveryEditGivesThePictureOfAFreshStart) {
  Scene scene = smoke_and_wall().scene;
  Rendered renderer(device(), scene);
  const auto check = [&](const char* edit) {
    const FloatImage before = renderer.radiance();
    renderer.redo(scene);
    EXPECT_NE(renderer.radiance().pixels, before.pixels) << edit;
    EXPECT_EQ(renderer.radiance().pixels, render(device(), scene).pixels) << edit;
  };
  scene.nodes.edit(1).transform = rotation({1, 2, 3}, 40.0f);
  check("moving");
  scene.nodes.edit(duplicate_node(scene, 1)).transform = translation(0.7f * kX);
  check("duplicating");
  scene.nodes.edit(1).hidden = true;
  check("hiding");
  const auto grid =
      std::exchange(scene.geometries.edit(1), std::make_shared<const Geometry>(make_box(Vec3(1.0f))));
  check("making it a mesh");
  scene.materials.edit(1).parameters.medium_only = false;
  check("giving it a surface");
  scene.materials.edit(1).parameters.transmission = 1.0f;
  check("making that glass");
  scene.geometries.edit(1) = grid;
  check("making it a grid again");
  remove_node(scene, 2);
  check("deleting");
}

TEST_P(MediaInScenes, AThickOneIsPickedAndAThinOneIsOnlyOutlined) {
  Scene scene = smoke_and_wall().scene;
  Rendered renderer(device(), scene);
  const Pick pick = renderer.pick(Vec2(0.5f)).value_or(Pick{});
  EXPECT_EQ(pick.node, 1u);
  EXPECT_NEAR(pick.position.z, 0.37f, 0.1f);  // The mean of an exponential of rate 1.2, cut off at 2.
  EXPECT_EQ(renderer.pick(Vec2(0.05f)).value_or(Pick{}).node, 0u);

  scene.materials.edit(1).parameters.medium_density = 0.1f;
  renderer.redo(scene);
  EXPECT_EQ(renderer.pick(Vec2(0.5f)).value_or(Pick{}).node, 0u);
  EXPECT_EQ(renderer.mask({1}).at(8, 8), 255);
  EXPECT_EQ(renderer.mask({1}).at(0, 0), 0);

  scene.materials.edit(1).parameters.medium_density = 50.0f;
  scene.camera.eye = 0.5f * kZ;
  renderer.redo(scene);
  EXPECT_EQ(renderer.pick(Vec2(0.5f)).value_or(Pick{}).node, 0u) << "from inside";
}

TEST_P(MediaInScenes, TheNearerOfTwoHidesTheOtherFromGuidesAndPicks) {
  for (const float side : {1.0f, -1.0f}) {
    FogStage stage;
    stage.scene.output.samples = 1;
    stage.look_along_z(9.0f * kZ);
    stage.add_grid(even_grid(), medium(3.0f - 3.0f * kX, 3.0f * kX), translation(2.0f * side * kZ));
    stage.add_cube(medium(4.0f - 4.0f * kY, 4.0f * kY), translation(-2.0f * side * kZ));
    Rendered renderer(device(), stage.scene);
    EXPECT_EQ(renderer.pick(Vec2(0.5f)).value_or(Pick{}).node, side > 0.0f ? 0u : 1u);
    EXPECT_LT(distance(Vec3(renderer.layers().at(PassId::Albedo).at(8, 8)), side > 0.0f ? kX : kY), 0.01f);
  }
}

TEST_P(MediaInScenes, AlphaIsWhatTheMediumStopsAndTheGroundIsShadowed) {
  FogStage stage;
  stage.look_along_z();
  stage.surround_with_white();
  stage.scene.backdrop.background = Background::Transparent;
  stage.add_grid(even_grid(), medium(Vec3(0.2f), Vec3(0.3f)));
  const auto mean_alpha = [&] {
    float total = 0.0f;
    for (const Vec4 pixel : render(device(), stage.scene).pixels) total += pixel.a;
    return total / 256.0f;
  };
  EXPECT_NEAR(mean_alpha(), 1.0f - std::exp(-1.0f), 0.005f);

  stage.scene.environment = {};
  stage.scene.backdrop.ground = true;
  stage.scene.backdrop.ground_offset = -2.0f;
  stage.builder.place_light({.kind = LightKind::Directional}, Vec3(0.0f));
  stage.scene.camera = {.eye = {0.0f, -2.0f, 3.0f}, .target = -3.0f * kY, .fov = 0.01f};
  EXPECT_NEAR(mean_alpha(), 1.0f - std::exp(-1.0f), 0.01f);
}

TEST_P(MediaInScenes, OneThatMovesIsBlurred) {
  for (const bool is_grid : {false, true}) {
    FogStage stage;
    stage.look_along_z(5.0f * kZ);
    stage.surround_with_white();
    stage.add_even(is_grid, medium(Vec3(0.5f), Vec3(0.0f)), translation(-4.0f * kX));
    stage.scene.nodes.edit(0).end_transform = translation(4.0f * kX);
    EXPECT_THAT(stage.mean(device()), is_within(0.01f, Vec3(0.75f + 0.25f * std::exp(-1.0f))));
  }
}

TEST_P(MediaInScenes, TheDenoiserCleansACloudAgainstTheSky) {
  FogStage stage;
  stage.scene.environment.kind = EnvironmentKind::Sky;
  stage.scene.output = {{48, 48}, 128};
  stage.add_grid({DeclaredCells{UVec3(32), CloudPattern{}}, kTwoUnitCube}, medium(Vec3(1.0f), Vec3(4.0f)),
                 scaling(Vec3(1.5f)));
  const FloatImage reference = render(device(), stage.scene);
  stage.scene.output.samples = 4;
  stage.scene.paths.seed = 1;
  const float raw = relative_error(render(device(), stage.scene), reference);
  stage.scene.output.denoiser = StillDenoiser::BuiltIn;
  EXPECT_LT(relative_error(render(device(), stage.scene), reference), 0.6f * raw);
}

}  // namespace
}  // namespace glimmer::test
