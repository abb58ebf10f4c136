#include "fog_stage.h"
#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/gltf/write_glb.h"
#include "support/loading.h"

namespace glimmer::test {
namespace {

class MediaFiles : public Loading {
 protected:
  static std::string with_node(const std::string& node) {
    return R"({"glimmer": 2, "nodes": {"A": {)" + node + "}}}";
  }

  static const Grid& grid_of(const Scene& scene, uint32_t node) {
    return *scene.geometries[scene.nodes[node].geometry]->as<Grid>();
  }
};

TEST_F(MediaFiles, ADeclaredGridIsCentredAndShowsWithoutAMaterial) {
  const Scene scene =
      load("a.glimmer",
           with_node(R"("shape": {"kind": "grid", "size": [8, 4, 2], "faces": [0.1, 0.2, 0.3]})"))
          .scene;
  EXPECT_EQ(*grid_of(scene, 0).declared(),
            (DeclaredCells{{8, 4, 2}, FacedPattern{1.0f, {0.1f, 0.2f, 0.3f}}}));
  EXPECT_THAT(summarize(scene).bounds.upper, is_near(Vec3(0.5f, 0.25f, 0.125f)));
  EXPECT_TRUE(material_of(scene, 0).has_medium());
}

TEST_F(MediaFiles, AGlowingMediumIsLightEnough) {
  const std::string smoke = R"("shape": {"kind": "grid"}, "material": {"medium_density": 1)";
  EXPECT_THAT(load("smoke.glimmer", with_node(smoke + "}")).warnings,
              testing::ElementsAre(testing::HasSubstr("no light")));
  EXPECT_THAT(load("fire.glimmer", with_node(smoke + R"(, "medium_emission_strength": 1})")).warnings,
              testing::IsEmpty());
}

TEST_F(MediaFiles, GridsAndRampsComeBackWhole) {
  MaterialParameters smoke = medium({0.1f, 0.2f, 0.3f}, Vec3(2.0f), -0.4f);
  smoke.medium_emission_strength = 1.0f;
  smoke.medium_ramp = {2, {{{0.1f, kX, 0.3f}, {0.7f, {0.2f, 0.4f, 0.6f}, 1.0f}}}};
  Grid stored = lumpy_grid();
  stored.albedo = Cells({2, 1, 1}, 3, std::vector{1.0f, 0.0f, 0.5f, 0.2f, 0.9f, 1.0f});
  stored.emission = cells_of({3, 9, 2}, [](Vec3 p) { return p.y; });
  FogStage stage;
  stage.surround_with_white();
  stage.scene.output.samples = 2;
  stage.add_grid(stored, smoke);
  stage.add_grid({Cells(UVec3(3))}, smoke);
  stage.add_grid({DeclaredCells{{9, 8, 7}, CloudPattern{4, 5, 0.25f}}, rotation(kY, 33.3f)}, smoke);
  stage.add_grid({DeclaredCells{{3, 4, 5}, FacedPattern{0.5f, kY}}, centered_placement({3, 4, 5})}, smoke);

  const std::filesystem::path path = folder.path() / "saved.glimmer";
  save_scene(path, stage.scene, {});
  const Scene back = load_scene(path).scene;
  EXPECT_EQ(material_of(back, 0), smoke);
  EXPECT_EQ(*grid_of(back, 2).declared(), *grid_of(stage.scene, 2).declared());
  EXPECT_EQ(render(Device::cpu(), back).pixels, render(Device::cpu(), stage.scene).pixels);
}

TEST_F(MediaFiles, FaultsAreNamed) {
  const auto fault = [&](const std::string& node) { return error_of("a.glimmer", with_node(node)); };
  const std::string cells = R"("shape": {"kind": "cells", "density": )";
  EXPECT_THAT(fault(R"("shape": {"kind": "grid", "size": 0})"), HasSubstr("shape.size"));
  EXPECT_THAT(fault(R"("shape": {"kind": "grid", "interior": -1})"), HasSubstr("shape.interior"));
  EXPECT_THAT(fault(R"("shape": {"kind": "cloud", "size": 1024})"), HasSubstr("come to over"));
  EXPECT_THAT(fault(R"("shape": {"kind": "grid", "placement": {"scale": 0}})"), HasSubstr("flat"));
  EXPECT_THAT(fault(cells + R"({"size": 2, "values": [1]}})"), HasSubstr("do not match"));
  EXPECT_THAT(fault(cells + R"({"bricks": [[0, 0, 0]], "values": [1]}})"), HasSubstr("512 values"));
  EXPECT_THAT(fault(cells + R"({"size": 16384}})"), HasSubstr("over"));
  std::string stops = "[0, 0, 0, 0, 0]";
  for (int stop = 1; stop < 9; ++stop) stops += ", [1, 1, 1, 1, 1]";
  EXPECT_THAT(fault(R"("material": {"medium_ramp": [)" + stops + "]}"), HasSubstr("at most 8"));
  expect_to_survive_damage("a.glimmer", with_node(cells + R"({"size": [2, 1, 1], "values": [1, 2]}})"));
}

TEST_F(MediaFiles, GltfLeavesThemOutAndSaysSo) {
  MaterialParameters jade = glass(1.5f);
  jade.medium_density = 1.0f;
  FogStage stage;
  stage.add_grid(even_grid(), {});
  stage.add_cube(medium(Vec3(1.0f), Vec3(1.0f)));
  stage.add_cube(jade);
  const std::filesystem::path path = folder.path() / "a.glb";
  EXPECT_THAT(write_glb(path, stage.scene),
              ElementsAre(HasSubstr("fog and grids"), HasSubstr("solids lose")));
  EXPECT_EQ(summarize(load_scene(path).scene).instances, 1u);
}

}  // namespace
}  // namespace glimmer::test
