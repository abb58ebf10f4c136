// Which rays meet which surfaces: switches on nodes, culled backs, the camera's clipping, and the budget of
// glass.
#include <gmock/gmock.h>

#include "glimmer/scene/subject.h"
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(Seeing);

float brightness(const Device& device, const Scene& scene) {
  return average(mean_color(render(device, scene)));
}

/// A narrow view down the z axis.
void look_along_z(Stage& stage) {
  stage.scene.camera = {.eye = 5.0f * kZ, .fov = 2.0f};
  stage.scene.output.samples = 16;
}

uint32_t add_card(Stage& stage, float z, const MaterialParameters& material,
                  const Transform& transform = {}) {
  return stage.builder.add_mesh("Card", make_quad(z * kZ, 4.0f * kX, 4.0f * kY), stage.material(material),
                                transform);
}

MaterialParameters single_sided(MaterialParameters material) {
  material.double_sided = false;
  material.emits_both_sides = true;
  return material;
}

TEST_P(Seeing, TheCameraSeesThroughTheBackOfASingleSidedFaceHoweverItIsPlaced) {
  const Transform turned = rotation(kY, 180.0f);
  const Transform mirrored = scaling({-1, 1, 1});
  for (const bool is_instanced : {false, true}) {
    for (const auto& [transform, shows] :
         {std::pair{Transform{}, true}, {turned, false}, {mirrored, true}, {turned * mirrored, false}}) {
      Stage stage;
      look_along_z(stage);
      add_card(stage, -1.0f, emitter(Vec3(0.25f)));
      Node card = stage.scene.nodes[add_card(stage, 0.0f, single_sided(emitter(Vec3(1.0f))), transform)];
      card.transform.translation.x = 100.0f;
      if (is_instanced) stage.builder.add_node(card);
      EXPECT_FLOAT_EQ(brightness(device(), stage.scene), shows ? 1.0f : 0.25f);
      EXPECT_EQ(Rendered(device(), stage.scene).pick({0.5f, 0.5f}).value().node, shows ? 1u : 0u);
    }
  }
}

TEST_P(Seeing, OfTwoFacesBackToBackEachSideShowsItsOwnEvenThroughGlass) {
  Stage stage;
  look_along_z(stage);
  add_card(stage, 0.0f, single_sided(emitter(Vec3(0.25f))), rotation(kY, 180.0f));
  add_card(stage, 0.0f, single_sided(emitter(Vec3(1.0f))));
  MaterialParameters pane = glass(1.0f);
  pane.thin_walled = true;
  add_card(stage, 1.0f, pane);
  EXPECT_NEAR(brightness(device(), stage.scene), 1.0f, 1e-3f);
}

TEST_P(Seeing, ASingleSidedRoofStillKeepsTheSunOut) {
  Stage stage;
  stage.look_at_floor();
  stage.builder.place_light({.kind = LightKind::Directional}, kY);
  stage.builder.add_mesh("Roof", make_quad(kY, kX, kZ), stage.material(single_sided(lambert(Vec3(0.5f)))));
  EXPECT_EQ(brightness(device(), stage.scene), 0.0f);
}

TEST_P(Seeing, EachSwitchRemovesAnObjectFromItsOwnRaysAlone) {
  Stage stage;
  stage.look_at_floor();
  stage.scene.environment = {.kind = EnvironmentKind::Color};
  const uint32_t group = stage.builder.add_node({.name = "Group"});
  const uint32_t ball =
      stage.builder.add_sphere("Ball", {2.0f * kY, 1.0f}, stage.material(lambert(Vec3(0.0f))));
  stage.scene.nodes.edit(ball).parent = group;
  Scene at_ball = stage.scene;
  at_ball.camera.target = 2.0f * kY;
  Scene in_mirror = stage.scene;
  in_mirror.materials.edit(0).parameters = metal(Vec3(1.0f), 0.0f);
  in_mirror.camera.eye = {0.0f, 0.5f, 0.01f};

  // The ball covers a quarter of the floor's cosine-weighted sky.
  for (const auto [name, member] : kVisibilityFields) {
    const auto with_switch_off = [&, off = member](Scene scene) {
      Rendered renderer(device(), scene);
      scene.nodes.edit(group).visibility.*off = false;
      renderer.redo(scene);
      return average(mean_color(renderer.radiance()));
    };
    SCOPED_TRACE(name);
    EXPECT_NEAR(with_switch_off(at_ball), member == &Visibility::seen_by_camera ? 1.0f : 0.0f, 1e-4f);
    EXPECT_NEAR(with_switch_off(in_mirror), member == &Visibility::seen_in_reflections ? 1.0f : 0.0f, 1e-4f);
    EXPECT_NEAR(with_switch_off(stage.scene), member == &Visibility::casts_shadows ? 0.5f : 0.375f, 0.004f);
  }
}

TEST_P(Seeing, AnEmitterGivesTheSameLightWhateverRaysCanMeetIt) {
  for (const MaterialParameters& floor : {lambert(Vec3(0.5f)), plastic(Vec3(0.2f), 0.6f)}) {
    Stage stage;
    stage.look_at_floor();
    stage.scene.materials.edit(0).parameters = floor;
    const uint32_t lamp = stage.builder.add_sphere_light("Lamp", {{0.0f, 1.2f, -1.0f}, 1.0f}, Vec3(1.0f));
    const float seen = brightness(device(), stage.scene);
    for (const Visibility visibility :
         {Visibility{false, false, false}, {true, false, true}, {true, true, false}}) {
      stage.scene.nodes.edit(lamp).visibility = visibility;
      EXPECT_NEAR(brightness(device(), stage.scene) / seen, 1.0f, 0.01f);
    }
  }
}

TEST_P(Seeing, NothingBlocksALightThatCastsNoShadows) {
  for (const LightKind kind : {LightKind::Point, LightKind::Directional}) {
    Stage stage;
    stage.look_at_floor();
    stage.add_floor(0.5f, 1.0f, lambert(Vec3(0.0f)));
    const uint32_t light = stage.builder.place_light({.kind = kind}, kY);
    Rendered renderer(device(), stage.scene);
    EXPECT_EQ(mean_color(renderer.radiance()), Vec3(0.0f));
    stage.scene.nodes.edit(light).visibility.casts_shadows = false;
    renderer.redo(stage.scene);
    EXPECT_NEAR(average(mean_color(renderer.radiance())), 0.5f / kPi, 1e-4f);
  }
}

TEST_P(Seeing, TheNearPlaneCutsAwayWhatIsBeforeIt) {
  Stage stage;
  look_along_z(stage);
  stage.scene.camera.fov = 30.0f;
  add_card(stage, 0.0f, emitter(Vec3(0.25f)));
  add_card(stage, 3.0f, emitter(Vec3(1.0f)));
  for (const bool orthographic : {false, true}) {
    stage.scene.camera.orthographic = orthographic;
    stage.scene.camera.near_clip = 1.99f;
    EXPECT_FLOAT_EQ(brightness(device(), stage.scene), 1.0f);
    stage.scene.camera.near_clip = 2.01f;
    EXPECT_FLOAT_EQ(brightness(device(), stage.scene), 0.25f);
  }
}

TEST_P(Seeing, ANarrowPictureCropsNothingThatTheCameraWasComposedFor) {
  Stage stage;
  stage.scene.camera = {.eye = 2.0f * kZ, .fov = 90.0f, .aspect = 2.0f};  // It sees 8 by 4.
  stage.scene.paths.filter = {FilterKind::Box, 0.5f};
  add_card(stage, 0.0f, emitter(Vec3(1.0f)));
  EXPECT_NEAR(brightness(device(), stage.scene), 16.0f / (8.0f * 8.0f), 1e-3f);
  stage.scene.output.size = {48, 16};
  EXPECT_NEAR(brightness(device(), stage.scene), 16.0f / (12.0f * 4.0f), 1e-3f);
}

TEST_P(Seeing, GlassHasABudgetOfItsOwnUnlessADepthIsGiven) {
  Stage stage;
  look_along_z(stage);
  stage.scene.environment = {.kind = EnvironmentKind::Color};
  const uint32_t clear = stage.material(glass(1.0001f));
  for (int slab = 0; slab < 7; ++slab)
    stage.builder.add_mesh("Slab", make_box({4, 4, 0.1f}), clear, translation(0.2f * slab * kZ));
  add_card(stage, -20.0f, lambert(Vec3(0.5f)));
  EXPECT_NEAR(brightness(device(), stage.scene), 0.5f, 0.005f);
  stage.scene.paths.max_depth = PathSettings::kDefaultDepth;
  EXPECT_NEAR(brightness(device(), stage.scene), 0.0f, 1e-3f);
}

TEST_P(Seeing, ThatBudgetAddsNoBounceAmongOpaqueSurfaces) {
  Stage stage;
  MaterialParameters wall = lambert(Vec3(0.9f));
  wall.emission_strength = 1.0f;
  stage.builder.add_sphere("Room", {Vec3(0.0f), -10.0f}, stage.material(wall));
  stage.builder.add_sphere("Bead", {100.0f * kX, 1.0f}, stage.material(glass(1.5f)));
  EXPECT_NEAR(brightness(device(), stage.scene), (1.0f - std::pow(0.9f, 9.0f)) / 0.1f, 0.02f);
}

TEST_P(Seeing, ACameraUnderWaterSeesItsTint) {
  MaterialParameters water = glass(1.0001f);
  water.attenuation_color = {0.2f, 0.6f, 0.9f};
  water.attenuation_distance = 2.5f;
  for (int shape = 0; shape < 3; ++shape) {
    Stage stage;
    look_along_z(stage);
    add_card(stage, 0.0f, emitter(Vec3(1.0f)));
    if (shape == 0) stage.builder.add_mesh("Tank", make_box(Vec3(12.0f)), stage.material(water));
    if (shape == 1) stage.builder.add_sphere("Drop", {Vec3(0.0f), 6.0f}, stage.material(water));
    if (shape == 2) stage.add_floor(3.0f, 20.0f, water);
    Rendered renderer(device(), stage.scene);
    EXPECT_LT(distance(mean_color(renderer.radiance()), water.attenuation_color * water.attenuation_color),
              1e-3f);
    stage.scene.camera.eye.z = 2.5f;
    renderer.redo(stage.scene);
    EXPECT_LT(distance(mean_color(renderer.radiance()), water.attenuation_color), 1e-3f);
  }
}

TEST_P(Seeing, ACameraInTheHollowOfAGlassIsInAir) {
  Stage stage;
  look_along_z(stage);
  MaterialParameters tinted = glass(1.5f);
  tinted.attenuation_color = Vec3(0.1f);
  Mesh vessel = make_box(Vec3(14.0f));
  const Mesh hollow = make_box(Vec3(12.0f));
  for (const UVec3 corners : hollow.triangles)
    vessel.triangles.push_back(UVec3(corners.x, corners.z, corners.y) + 24u);
  vessel.positions.insert(vessel.positions.end(), hollow.positions.begin(), hollow.positions.end());
  vessel.uvs = {};
  stage.builder.add_mesh("Vessel", vessel, stage.material(tinted));
  add_card(stage, 0.0f, emitter(Vec3(1.0f)));
  EXPECT_FLOAT_EQ(brightness(device(), stage.scene), 1.0f);
}

TEST_P(Seeing, AFlatEmitterDoesNotLightItselfThroughItsNormalMap) {
  Stage stage;
  look_along_z(stage);
  MaterialParameters sheet = lambert(Vec3(0.8f));
  sheet.emission_strength = 1.0f;
  sheet.texture(TextureSlot::Normal).texture = stage.builder.add_texture(
      {"", std::make_shared<const AnyImage>(ByteImage({1, 1}, {218, 128, 218})), {.srgb = false}});
  add_card(stage, 0.0f, sheet);
  EXPECT_NEAR(brightness(device(), stage.scene), 1.0f, 1e-3f);
}

TEST_P(Seeing, ABlackPictureSaysWhy) {
  using testing::HasSubstr;
  Stage stage;
  look_along_z(stage);
  const auto darkness = [&] { return Rendered(device(), stage.scene).darkness(); };
  add_card(stage, 0.0f, lambert(Vec3(0.5f)));
  EXPECT_THAT(darkness(), HasSubstr("has no light"));
  const uint32_t light = stage.builder.place_light({}, -kZ);
  EXPECT_THAT(darkness(), HasSubstr("blocked or face away"));
  stage.scene.camera.target = 9.0f * kZ;
  EXPECT_THAT(darkness(), HasSubstr("looks at nothing"));
  stage.builder.add_sphere("Crate", {5.0f * kZ, 1.0f}, 0);
  EXPECT_THAT(darkness(), HasSubstr("shut in by 'Crate'"));
  stage.scene.nodes.edit(light).transform.translation = 5.0f * kZ;
  EXPECT_EQ(darkness(), "");
  stage.scene.paths.max_depth = 0;
  EXPECT_THAT(darkness(), HasSubstr("0 bounces"));
}

TEST_P(Seeing, AnAddedLampMovesNeitherTheSubjectNorTheGround) {
  Stage stage;
  stage.builder.add_mesh("Crate", make_box(Vec3(1.0f)), stage.material({}));
  stage.scene.backdrop = {.background = Background::Transparent, .ground = true};
  stage.scene.environment = {.kind = EnvironmentKind::Color};
  stage.scene.camera.eye = {2, 2, 4};
  const Bounds subject = subject_bounds(stage.scene);
  const FloatImage before = render(device(), stage.scene);
  stage.builder.add_rectangle_light("Panel", {9, -4, 9}, kX, kY, Vec3(1e-6f));
  stage.builder.add_sphere_light("Bulb", {{-9, 9, 9}, 0.1f}, Vec3(1e-6f));
  EXPECT_EQ(subject_bounds(stage.scene), subject);
  const FloatImage after = render(device(), stage.scene);
  for (size_t index = 0; index < before.pixels.size(); ++index)
    EXPECT_NEAR(after.pixels[index].a, before.pixels[index].a, 0.08f);
}

}  // namespace
}  // namespace glimmer::test
