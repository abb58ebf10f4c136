#include <set>

#include <gtest/gtest.h>

#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/image/write_image.h"
#include "glimmer/scene/grid.h"
#include "program_support/program.h"
#include "viewer/materials/material_edits.h"
#include "viewer/materials/presets.h"
#include "viewer/materials/thumbnail.h"
#include "viewer/materials/variants.h"
#include "viewer/motion/camera_edits.h"

namespace glimmer::viewer {
namespace {

const MaterialField& field_of(TextureSlot slot) {
  return *std::ranges::find(material_fields(), std::optional(slot), &MaterialField::slot);
}

Texture flat_texture(Rgba8 color) {
  return {.image = std::make_shared<const AnyImage>(ByteImage({2, 2}, color))};
}

class MaterialEdits : public testing::Test {
 protected:
  MaterialEdits() { scene.materials.push_back({"Paint", plastic({0.5f, 0.0f, 0.0f}, 0.2f)}); }

  const MaterialParameters& paint() const { return scene.materials[0].parameters; }
  const Texture& texture_in(TextureSlot slot) const { return scene.textures[paint().texture(slot).texture]; }
  void put(TextureSlot slot, const Texture& texture) { set_texture(scene, 0, field_of(slot), texture); }

  const Texture opaque = flat_texture({9, 9, 9, 255});
  Scene scene;
};

TEST_F(MaterialEdits, OnlyColourSlotsAreSrgb) {
  const std::set colors = {TextureSlot::BaseColor, TextureSlot::Emission, TextureSlot::SpecularColor,
                           TextureSlot::SheenColor, TextureSlot::DiffuseTransmissionColor};
  for (size_t index = 0; index < kTextureSlotCount; ++index) {
    const auto slot = static_cast<TextureSlot>(index);
    put(slot, opaque);
    EXPECT_EQ(texture_in(slot).sampling.srgb, colors.contains(slot)) << index;
  }
  EXPECT_EQ(scene.textures.size(), 2u);
  EXPECT_EQ(clamp_to_ranges(paint()), paint());
}

TEST_F(MaterialEdits, AFirstTextureShowsAsItIsAndASecondKeepsTheTintAndLayout) {
  put(TextureSlot::BaseColor, opaque);
  EXPECT_EQ(paint().base_color, Vec3(1.0f));
  MaterialParameters& edited = scene.materials.edit(0).parameters;
  edited.base_color = Vec3(0.5f);
  edited.texture(TextureSlot::BaseColor).uv_transform = glm::mat3x2(4.0f);
  scene.textures.edit(0).sampling.wrap_u = Wrap::Mirror;

  const Texture other = flat_texture({1, 2, 3, 255});
  put(TextureSlot::BaseColor, other);
  EXPECT_EQ(texture_in(TextureSlot::BaseColor).image, other.image);
  EXPECT_EQ(texture_in(TextureSlot::BaseColor).sampling.wrap_u, Wrap::Mirror);
  EXPECT_EQ(paint().base_color, Vec3(0.5f));
  EXPECT_EQ(paint().texture(TextureSlot::BaseColor).uv_transform, glm::mat3x2(4.0f));
}

TEST_F(MaterialEdits, OpacityReadsAlphaOnlyIfThereIsAny) {
  put(TextureSlot::Opacity, flat_texture({9, 9, 9, 0}));
  EXPECT_EQ(paint().alpha_mode, AlphaMode::Blend);
  EXPECT_EQ(paint().texture(TextureSlot::Opacity).channel, 3);
  put(TextureSlot::Opacity, opaque);
  EXPECT_EQ(paint().texture(TextureSlot::Opacity).channel, 0);
}

TEST_F(MaterialEdits, ATextureFromAFileSurvivesSaving) {
  const test::ScratchFolder folder;
  write_image(folder.path() / "bumps.png", ByteImage({2, 2}, {128, 128, 255, 255}));
  put(TextureSlot::Normal, load_texture(folder.path() / "bumps.png"));
  save_scene(folder.path() / "saved.glimmer", scene);
  scene = open_scene(folder.path() / "saved.glimmer").scene;
  EXPECT_EQ(texture_in(TextureSlot::Normal).name, "bumps.png");
  EXPECT_FALSE(texture_in(TextureSlot::Normal).sampling.srgb);
}

TEST_F(MaterialEdits, PastingIntoAnotherSceneBringsTheTexturesOnce) {
  put(TextureSlot::Roughness, opaque);
  const CopiedMaterial copied = copy_material(scene, 0);
  scene = {};
  scene.textures.push_back(flat_texture({}));
  scene.materials.push_back({.name = "Other"});
  paste_material(scene, 0, copied);
  paste_material(scene, 0, copied);
  EXPECT_EQ(scene.materials[0].name, "Other");
  EXPECT_EQ(texture_in(TextureSlot::Roughness).image, opaque.image);
  EXPECT_EQ(scene.textures.size(), 2u);
}

TEST_F(MaterialEdits, ACopyGoesToAGroupsShapesAndToNoOthers) {
  scene.geometries.push_back(std::make_shared<const Geometry>(Mesh{}));
  scene.nodes.push_back({.name = "Group"});
  scene.nodes.push_back({.geometry = 0, .material = 0});
  scene.nodes.push_back({.parent = 0, .geometry = 0, .material = 0});
  scene.nodes.push_back({.parent = 2, .geometry = 0, .material = 0});
  duplicate_material(scene, 0);
  assign_material(scene, std::array{0u}, duplicate_material(scene, 0));
  std::vector<uint32_t> active;
  for (const Node& node : scene.nodes) active.push_back(node.material);
  EXPECT_EQ(active, (std::vector<uint32_t>{kNone, 0, 2, 2}));
  EXPECT_EQ(scene.materials[2], (Material{"Paint copy 2", paint()}));
}

TEST_F(MaterialEdits, APresetKeepsOnlyTheBumpsAndTheHoles) {
  for (const TextureSlot slot : {TextureSlot::BaseColor, TextureSlot::Normal, TextureSlot::Opacity}) {
    put(slot, opaque);
  }
  const MaterialParameters gold = apply_preset(paint(), material_presets().front());
  EXPECT_EQ(gold.metallic, 1.0f);
  EXPECT_FALSE(gold.has_texture(TextureSlot::BaseColor));
  EXPECT_TRUE(gold.has_texture(TextureSlot::Normal));
  EXPECT_TRUE(gold.has_texture(TextureSlot::Opacity));
  EXPECT_EQ(gold.alpha_mode, AlphaMode::Blend);
}

TEST(Presets, AreInRangeAndHaveNamesOfTheirOwn) {
  std::set<std::string> names;
  for (const Preset& preset : material_presets()) {
    EXPECT_EQ(clamp_to_ranges(preset.parameters), preset.parameters) << preset.name;
    EXPECT_TRUE(names.insert(preset.name).second) << preset.name;
  }
}

TEST_F(MaterialEdits, AMediumsPresetFitsTheSizeAndTheValuesOfItsGrid) {
  const auto grid = std::make_shared<const Grid>(Grid{DeclaredCells{UVec3(4), FacedPattern{5.0f}}});
  scene.nodes.push_back({"Grid", kNone, scaling(Vec3(100.0f)),
                         scene.geometries.push_back(std::make_shared<const Geometry>(grid)), 0});
  const Preset preset{"", "", {.medium_density = 10.0f}};
  EXPECT_NEAR(apply_preset(paint(), preset, material_users(scene, 0)).medium_density, 0.02f, 1e-6f);
}

TEST_F(MaterialEdits, AMediumsPresetStaysInRangeOnASpeck) {
  const Preset preset{"", "", {.medium_density = 10.0f}};
  const MaterialParameters fog = apply_preset(paint(), preset, {.size = 1e-6f, .highest_value = 1e-6f});
  EXPECT_GT(fog.medium_density, 10.0f);
  EXPECT_EQ(clamp_to_ranges(fog), fog);
}

TEST(RampEdits, KeepTheStopsInOrder) {
  ColorRamp ramp;
  ramp.stops[add_stop(ramp, 0.75f)].density = 0.0f;
  ramp.stops[add_stop(ramp, 0.25f)].density = 1.0f;
  EXPECT_EQ(add_stop(ramp, 0.5f), 1u);
  EXPECT_EQ(move_stop(ramp, 0, 7.0f), 2u);
  remove_stop(ramp, 1);
  EXPECT_EQ(ramp, (ColorRamp{2, {{{0.5f, Vec3(1.0f), 0.5f}, {1.0f, Vec3(1.0f), 1.0f}}}}));
  while (add_stop(ramp, 0.1f) != kNone) {
  }
  EXPECT_EQ(ramp.count, ColorRamp::kMostStops);
}

TEST(Thumbnail, ShowsBytesAsTheyAreAndEncodesFloats) {
  ByteImage halves({1000, 3}, {200, 0, 0, 255});
  for (uint32_t y = 0; y < 3; ++y) std::fill_n(&halves.at(500, y), 500, Rgba8{0, 0, 90, 255});
  const ByteImage thumbnail = make_thumbnail(halves, {8, 8});
  EXPECT_EQ(thumbnail.at(3, 7).r, 200);
  EXPECT_EQ(thumbnail.at(4, 0).b, 90);
  EXPECT_EQ(make_thumbnail(FloatImage({1, 1}, Vec4(0.5f)), {8, 8}).at(7, 7).g, 188);
}

TEST(Bookmarks, NeverShareAName) {
  Scene scene;
  for (const float fov : {10.0f, 20.0f, 30.0f}) {
    scene.camera.fov = fov;
    add_bookmark(scene);
  }
  rename_bookmark(scene, 0, "View 3");
  remove_bookmark(scene, 1);
  ASSERT_EQ(scene.cameras.size(), 2u);
  EXPECT_EQ(scene.cameras[0], (NamedCamera{"View 3 2", {.fov = 10.0f}}));
  EXPECT_EQ(scene.cameras[1], (NamedCamera{"View 3", {.fov = 30.0f}}));
}

}  // namespace
}  // namespace glimmer::viewer
