#include "glimmer/io/gltf/write_glb.h"
#include "support/loading.h"
#include "support/scenes.h"

namespace glimmer {
namespace {

class Export : public Loading {
 protected:
  Scene reopened() {
    warnings = write_glb(folder.path() / "a.glb", scene);
    const LoadedScene loaded = load_scene(folder.path() / "a.glb");
    EXPECT_THAT(loaded.warnings, IsEmpty());
    return loaded.scene;
  }

  MaterialParameters& material() { return scene.materials.edit(0).parameters; }

  uint32_t add_texture(AnyImage image, Sampling sampling = {}) {
    return scene.textures.push_back({"Map", std::make_shared<const AnyImage>(std::move(image)), sampling});
  }

  Scene scene = test::scene_of(make_box(Vec3(1.0f)));
  std::vector<std::string> warnings;
};

/// The first texel that the first material's slot reads, in linear values.
Vec4 texel_of(const Scene& scene, TextureSlot slot) {
  const Texture& texture = scene.textures[scene.materials[0].parameters.texture(slot).texture];
  const Rgba8 texel = std::get<ByteImage>(*texture.image).pixels[0];
  const Vec3 color = Vec3(texel.r, texel.g, texel.b) / 255.0f;
  return {texture.sampling.srgb ? srgb_to_linear(color) : color, texel.a / 255.0f};
}

bool is_read_as_color(const MaterialField& field) {
  return std::holds_alternative<Vec3 MaterialParameters::*>(field.member) ||
         field.slot == TextureSlot::Normal || field.slot == TextureSlot::ClearcoatNormal ||
         field.slot == TextureSlot::Anisotropy;
}

void expect_same(float a, float b) { EXPECT_NEAR(a, b, 1e-5f * max(std::abs(b), 1.0f)); }
void expect_same(Vec3 a, Vec3 b) { EXPECT_THAT(a, is_near(b)); }
void expect_same(auto a, auto b) { EXPECT_EQ(a, b); }

TEST_F(Export, WhatIsHiddenIsLeftOutWithAWarning) {
  const uint32_t group = scene.nodes.push_back({.name = "Group", .hidden = true});
  scene.nodes.push_back({"Copy", group, translation({5, 0, 0}), 0, 0});
  EXPECT_EQ(summarize(reopened()).instances, 1u);
  EXPECT_THAT(warnings, testing::Contains("hidden objects are left out"));
}

TEST_F(Export, EveryMaterialFieldComesBack) {
  const std::set<std::string_view> not_in_gltf{"complex_ior",     "conductor_eta", "conductor_k", "nests",
                                               "color_by_height", "bump_height",   "edge_radius"};
  Random random(5);
  for (const bool switches : {false, true}) {
    for (const MaterialField& field : material_fields()) {
      if (not_in_gltf.contains(field.name) || field.group == "Medium") continue;
      if (const auto* number = std::get_if<float MaterialParameters::*>(&field.member))
        material().** number = random.uniform(field.lowest, field.highest);
      if (const auto* color = std::get_if<Vec3 MaterialParameters::*>(&field.member))
        material().** color = random.uniform3(field.lowest, field.highest);
      if (const auto* flag = std::get_if<bool MaterialParameters::*>(&field.member))
        material().** flag = switches;
    }
    material().alpha_mode = AlphaMode::Mask;
    material().emission_color.r = 1.0f;  // Only its product with the strength is kept.
    material().texture(TextureSlot::Normal).texture = add_texture(ByteImage({1, 1}), {.srgb = false});
    material().texture(TextureSlot::ClearcoatNormal) = material().texture(TextureSlot::Normal);

    const MaterialParameters back = reopened().materials[0].parameters;
    EXPECT_THAT(warnings, IsEmpty());
    for (const MaterialField& field : material_fields()) {
      SCOPED_TRACE(field.name);
      std::visit([&](auto member) { expect_same(back.*member, material().*member); }, field.member);
    }
  }
}

TEST_F(Export, EverySlotComesBackFromAnyChannelAndEncoding) {
  for (const MaterialField& field : material_fields()) {
    for (uint8_t channel = 0; field.slot && field.slot != TextureSlot::Bump && channel < 4; ++channel) {
      SCOPED_TRACE(std::string(field.name) + " from channel " + std::to_string(channel));
      const Sampling sampling{channel % 2 == 0, false, Wrap::Mirror, Wrap::Clamp};
      material() = {.alpha_mode = AlphaMode::Blend};
      const TextureBinding binding{add_texture(ByteImage({2, 1}, {200, 150, 100, 50}), sampling),
                                   1,
                                   channel,
                                   Mapping::Uv,
                                   Procedure::None,
                                   glm::mat3x2(Vec2(3, 4), Vec2(8, -6), Vec2(1, 2))};
      material().texture(*field.slot) = binding;

      const Scene back = reopened();
      const TextureBinding& bound = back.materials[0].parameters.texture(*field.slot);
      ASSERT_NE(bound.texture, kNone);
      const Vec4 before = texel_of(scene, *field.slot);
      const Vec4 after = texel_of(back, *field.slot);
      EXPECT_LT(is_read_as_color(field) ? distance(Vec3(before), Vec3(after))
                                        : std::abs(before[channel] - after[bound.channel]),
                2.0f / 255.0f);
      EXPECT_THAT(bound.uv_transform * Vec3(1, 2, 3), is_near(binding.uv_transform * Vec3(1, 2, 3)));
      Sampling kept = back.textures[bound.texture].sampling;
      kept.srgb = sampling.srgb;
      EXPECT_EQ(kept, sampling);
      EXPECT_EQ(bound.uv_set, 1);
      EXPECT_EQ(mesh_of(back, 0).uvs[1], mesh_of(scene, 0).uvs[0]);
    }
  }
}

TEST_F(Export, MapsThatShareAnImageAreMerged) {
  material() = {.alpha_mode = AlphaMode::Mask};
  material().texture(TextureSlot::BaseColor).texture = add_texture(ByteImage({1, 1}, {10, 20, 30, 0}));
  ByteImage mask({2, 1});
  mask.pixels[1].r = 255;
  material().texture(TextureSlot::Opacity).texture = add_texture(mask);
  material().texture(TextureSlot::Roughness).texture =
      add_texture(ByteImage({1, 1}, {51, 0, 0}), {.srgb = false});
  material().emission_strength = 2.0f;
  material().texture(TextureSlot::Emission).texture = add_texture(FloatImage({1, 1}, Vec4(8, 0, 8, 1)));

  const Scene back = reopened();
  const MaterialParameters& merged = back.materials[0].parameters;
  EXPECT_THAT(std::get<ByteImage>(*back.textures[merged.texture(TextureSlot::Opacity).texture].image).pixels,
              ElementsAre(Rgba8{10, 20, 30, 0}, Rgba8{10, 20, 30, 255}));
  EXPECT_THAT(texel_of(back, TextureSlot::Roughness), is_near(Vec4(1.0f, 0.2f, 1.0f, 1.0f)));
  EXPECT_THAT(merged.emission() * Vec3(texel_of(back, TextureSlot::Emission)), is_near(Vec3(16, 0, 16)));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("8 bits")));
}

TEST_F(Export, TransformsSurviveShearMirroringAndFlattening) {
  SceneBuilder builder(scene, "test");
  Random random(3);
  for (uint32_t index = 1; index < 60; ++index) {
    Transform transform = test::random_transform(random, 1.0f);
    if (index % 10 == 0) transform.linear[index % 3] = Vec3(0.0f);
    if (index == 30) transform.linear = Mat3(0.0f);
    builder.add_node({std::to_string(index), index / 4, transform, 0, 0});
  }
  const Scene back = reopened();
  EXPECT_EQ(back.geometries.size(), 1u);
  ASSERT_EQ(summarize(back).instances, 60u);
  const std::vector<Transform> before = world_transforms(scene);
  const std::vector<Transform> after = world_transforms(back);
  for (uint32_t index = 1; index < back.nodes.size(); ++index) {
    if (back.nodes[index].geometry == kNone) continue;
    const Transform& original = before[std::stoi(back.nodes[index].name)];
    EXPECT_THAT(transform_point(after[index], {1, -0.7f, 0.4f}),
                is_near(transform_point(original, {1, -0.7f, 0.4f})));
  }
}

TEST_F(Export, LightsCamerasVariantsAndNames) {
  SceneBuilder builder(scene, "test");
  const PunctualLight spot{"Spot", LightKind::Spot, {1.0f, 0.5f, 0.25f}, 4.0f, 9.0f, 10.0f, 30.0f};
  builder.place_light(spot, {1, 2, 3});
  const uint32_t other = builder.add_material("Gr\xFCn \"\n\xE2\x9D\xA4", {});
  scene.variants.push_back({"Green"});
  scene.variants.edit(0).assignments.push_back({0, other});
  scene.cameras.push_back({"Side", {.eye = {5, 0, 0}}});
  scene.camera = {.eye = {0, 0, 4}, .fov = 30.0f, .orthographic = true};
  scene.cameras.push_back({"Front", scene.camera});

  Scene back = reopened();
  EXPECT_THAT(warnings, IsEmpty());
  const PunctualLight& light = back.lights[0];
  EXPECT_THAT(light.color * light.intensity, is_near(Vec3(4, 2, 1)));
  EXPECT_THAT(Vec3(light.range, light.inner_angle, light.outer_angle), is_near(Vec3(9, 10, 30)));
  EXPECT_THAT(-back.nodes[1].transform.linear[2], is_near(Vec3(0, -1, 0)));
  ASSERT_EQ(back.cameras.size(), 2u);
  EXPECT_EQ(back.cameras[0].name, "Front");
  EXPECT_TRUE(back.camera.orthographic);
  EXPECT_NEAR(back.camera.fov, 30.0f, 1e-3f);
  EXPECT_THAT(camera_axes(back.cameras[1].camera).forward, is_near(Vec3(-1, 0, 0)));
  apply_variant(back, 0);
  EXPECT_EQ(back.materials[back.nodes[0].material].name, "Gr\xC3\xBCn \"\n\xE2\x9D\xA4");
}

TEST_F(Export, ASceneWithNoEnvironmentIsNotGivenTheSky) {
  for (const EnvironmentKind kind : {EnvironmentKind::None, EnvironmentKind::Sky}) {
    scene.environment.kind = kind;
    EXPECT_EQ(reopened().environment.kind, kind);
    EXPECT_THAT(warnings, IsEmpty());
  }
}

TEST_F(Export, AnEmbeddedImageKeepsItsName) {
  material().texture(TextureSlot::BaseColor).texture = add_texture(ByteImage({1, 1}), {.srgb = true});
  EXPECT_EQ(reopened().textures[0].name, "Map");
}

TEST_F(Export, WhatGltfLacksIsNamed) {
  material() = conductor(Vec3(0.5f), Vec3(1.0f), 0.1f);
  scene.camera.aperture = 0.1f;
  scene.environment.kind = EnvironmentKind::Studio;
  EXPECT_THAT(reopened().materials[0].parameters.base_color, is_near(Vec3(1.25f / 3.25f)));
  EXPECT_THAT(warnings,
              ElementsAre(HasSubstr("environment"), HasSubstr("metals"), HasSubstr("depth of field")));
  EXPECT_THAT(error_from([&] { write_glb(folder.path() / "gone/a.glb", scene); }), HasSubstr("gone/a.glb"));
}

TEST_F(Export, DataThatGltfForbidsIsMended) {
  Mesh mesh = make_quad(Vec3(0.0f), {1, 0, 0}, {0, 1, 0});
  mesh.positions[3].x = kInfinity;
  mesh.normals = {Vec3(0.0f), Vec3(0, 0, 5), Vec3(0, 0, 1), Vec3(0, 0, 1)};
  scene = test::scene_of(mesh);
  const Scene back = reopened();
  EXPECT_EQ(mesh_of(back, 0).triangles.size(), 1u);
  EXPECT_THAT(mesh_of(back, 0).normals, testing::Each(is_near(Vec3(0, 0, 1))));
}

}  // namespace
}  // namespace glimmer
