// Placed textures, bump, rounded edges, labels and sections, as they are rendered.
#include <gmock/gmock.h>

#include "glimmer/scene/recipes.h"
#include "glimmer/scene/texturing/lookup.h"
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(Looks);

/// A cube from -1 to 1, as node 0, in white light.
struct CubeStage : Stage {
  explicit CubeStage(const MaterialParameters& parameters = lambert(Vec3(1.0f)), float scale = 1.0f) {
    builder.add_mesh("Cube", make_box(Vec3(2.0f / scale)), material(parameters), scaling(Vec3(scale)));
    scene.environment = {.kind = EnvironmentKind::Color};
    scene.output = {.size = {1, 1}, .samples = 4, .layers = true};
  }

  MaterialParameters& paint() { return scene.materials.edit(0).parameters; }

  /// It runs from 0 at its left to 1 at its right.
  uint32_t add_ramp() {
    FloatImage ramp({256, 1});
    for (uint32_t x = 0; x < 256; ++x) ramp.at(x, 0) = Vec4(Vec3((x + 0.5f) / 256.0f), 1.0f);
    return builder.add_texture({"Ramp", std::make_shared<const AnyImage>(std::move(ramp)), {.srgb = false}});
  }

  /// What a ray along -z meets.
  Vec3 seen(const Device& device, PassId pass, Vec2 point) {
    scene.camera = {.eye = {point, 5.0f}, .target = {point, 0.0f}, .fov = 1e-3f};
    return Rendered(device, scene).layers().at(pass).at(0, 0);
  }
};

MATCHER_P2(is_within, reach, expected, "") { return distance(arg, expected) < reach; }

TEST_P(Looks, AProjectionHasItsSizeInTheWorldWhateverTheObjectsScale) {
  for (const float scale : {1.0f, 0.001f}) {
    CubeStage stage(lambert(Vec3(1.0f)), scale);
    stage.paint().texture(TextureSlot::BaseColor) = {
        .texture = stage.add_ramp(), .mapping = Mapping::Box, .placement = {Vec3(4.0f)}};
    EXPECT_THAT(stage.seen(device(), PassId::Albedo, {0.8f, 0.0f}), is_within(0.005f, Vec3(0.7f)));
  }
}

TEST_P(Looks, EveryProcedureIsOnTheDeviceWhatItIsOnTheHost) {
  for (auto number = uint8_t{1}; number <= static_cast<uint8_t>(Procedure::Scratches); ++number) {
    CubeStage stage;
    const TextureBinding binding{.mapping = Mapping::Box, .procedure = static_cast<Procedure>(number)};
    stage.paint().texture(TextureSlot::BaseColor) = binding;
    const Vec3 expected =
        look_up(binding, {.position = {0.3f, 0.6f, 1.0f}}, [](Vec2, float) { return Vec4(0.0f); }).color;
    EXPECT_THAT(stage.seen(device(), PassId::Albedo, {0.3f, 0.6f}), is_within(0.01f, expected)) << +number;
  }
}

TEST_P(Looks, AProcedureCutsHoles) {
  CubeStage stage({.alpha_mode = AlphaMode::Mask});
  stage.paint().texture(TextureSlot::Opacity) = {.mapping = Mapping::Planar, .procedure = Procedure::Tiles};
  EXPECT_THAT(stage.seen(device(), PassId::Normal, {0.5f, 0.5f}), is_within(1e-3f, kZ));
  EXPECT_THAT(stage.seen(device(), PassId::Normal, {0.01f, 0.5f}), is_within(1e-3f, Vec3(0.0f)));
}

TEST_P(Looks, ARampOfHeightsLeansTheNormalByItsSlope) {
  for (const Mapping mapping : {Mapping::Uv, Mapping::Planar}) {
    CubeStage stage({.bump_height = 0.5f}, 3.0f);
    stage.paint().texture(TextureSlot::Bump) = {
        .texture = stage.add_ramp(), .mapping = mapping, .placement = {Vec3(2.0f)}};
    EXPECT_THAT(stage.seen(device(), PassId::Normal, {0.1f, 0.2f}),
                is_within(0.01f, normalize(Vec3(-0.25f, 0.0f, 1.0f))));
  }
}

TEST_P(Looks, ARoundedEdgeHasTheNormalsOfItsFillet) {
  for (const float scale : {1.0f, 0.001f}) {
    CubeStage stage({.edge_radius = 0.2f}, scale);
    const auto normal = [&](Vec2 point) { return stage.seen(device(), PassId::Normal, point); };
    // Each points away from the fillet's axis, or at a corner from the centre of its ball.
    const Vec3 center(0.8f);
    EXPECT_THAT(normal({0.75f, 0.0f}), is_within(0.005f, kZ));
    EXPECT_THAT(normal({0.9f, 0.3f}), is_within(0.005f, normalize(Vec3(0.9f, 0.8f, 1.0f) - center)));
    EXPECT_THAT(normal({0.99f, 0.95f}), is_within(0.005f, normalize(Vec3(0.99f, 0.95f, 1.0f) - center)));
  }
}

TEST_P(Looks, ALabelShowsWhereItsImageIsOpaque) {
  CubeStage stage;
  ByteImage logo({2, 2}, {0, 0, 0, 0});
  logo.at(0, 0) = {255, 0, 0, 255};
  MaterialParameters ink = lambert(Vec3(1.0f));
  ink.alpha_mode = AlphaMode::Blend;
  const uint32_t image = stage.builder.add_texture({"Logo", std::make_shared<const AnyImage>(logo)});
  ink.texture(TextureSlot::BaseColor) = {.texture = image};
  ink.texture(TextureSlot::Opacity) = {.texture = image, .channel = 3};
  const uint32_t shape = stage.scene.geometries.push_back(make_geometry(LabelRecipe{}));
  stage.builder.add_node({"Label", 0, translation(kZ), shape, stage.material(ink)});
  EXPECT_THAT(stage.seen(device(), PassId::Albedo, {-0.25f, 0.25f}), is_within(0.01f, kX));
  EXPECT_THAT(stage.seen(device(), PassId::Albedo, {0.25f, 0.25f}), is_within(0.01f, Vec3(1.0f)));
  EXPECT_THAT(stage.seen(device(), PassId::Albedo, {-0.75f, 0.75f}), is_within(0.01f, Vec3(1.0f)));
}

TEST_P(Looks, CutGlassAbsorbsByWhatIsLeftOfIt) {
  CubeStage stage({.base_color = Vec3(1.0f),
                   .roughness = 0.0f,
                   .ior = 1.0f,
                   .transmission = 1.0f,
                   .attenuation_color = Vec3(0.5f)});
  stage.scene.camera.fov = 1e-3f;
  const uint32_t shape = stage.scene.geometries.push_back(make_geometry(SectionRecipe{}));
  const uint32_t section = stage.builder.add_node({"Section", 0, {}, shape, 0});
  Rendered rendered(device(), stage.scene);
  EXPECT_NEAR(rendered.radiance().at(0, 0).g, 0.5f, 1e-3f);
  stage.scene.nodes.edit(section).transform.translation.z = -0.5f;
  rendered.redo(stage.scene);
  EXPECT_NEAR(rendered.radiance().at(0, 0).g, std::sqrt(0.5f), 1e-3f);
}

}  // namespace
}  // namespace glimmer::test
