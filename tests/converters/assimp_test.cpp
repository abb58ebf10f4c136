// COLLADA and 3DS, and what all converted files share with other imports. blender_test.cpp has FBX.
#include "converting.h"
#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/input_files.h"

namespace glimmer {
namespace {

constexpr std::string_view kCollada = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_images><image id="i"><init_from>C:\Work\Oak.PNG</init_from></image></library_images>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert>
  <diffuse><texture texture="i" texcoord="uv"/></diffuse></lambert></technique></profile_COMMON></effect>
</library_effects>
<library_materials><material id="m" name="Oak"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh>
  <source id="p"><float_array id="a" count="9"> 0 0 0 100 0 0 0 0 200</float_array><technique_common>
    <accessor source="#a" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/></accessor>
  </technique_common></source>
  <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
  <triangles count="1" material="s"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_nodes><node id="n" name="Sail"><instance_geometry url="#g"><bind_material><technique_common>
  <instance_material symbol="s" target="#m"/></technique_common></bind_material></instance_geometry></node>
</library_nodes>
<library_visual_scenes><visual_scene id="s">
  <node name="Near"><instance_node url="#n"/></node>
  <node name="Far"><translate>0 300 0</translate><instance_node url="#n"/></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>
)";

class Collada : public Converting {
 protected:
  Collada() { write_texture("textures/oak.png", {255, 0, 0}); }

  const std::filesystem::path path = folder.write("a.dae", kCollada);
};

TEST_F(Collada, HasItsUnitsInstancesAndANearbyTexture) {
  const LoadedScene loaded = load_scene(path);
  const Scene& scene = loaded.scene;
  EXPECT_THAT(loaded.warnings, IsEmpty());
  EXPECT_THAT(points_of(scene, "Far"), spans(Vec3(0, 0, -3), Vec3(1, 2, -3)));
  EXPECT_EQ(scene.geometries.size(), 1u);
  const TextureBinding& map = material_of(scene, mesh_called(scene, "Sail")).texture(TextureSlot::BaseColor);
  EXPECT_EQ(texture_value(scene, map, {}), Vec4(1, 0, 0, 1));
}

TEST_F(Collada, OptionsTakeThePlaceOfWhatItDeclares) {
  EXPECT_THAT(points_of(load_scene(path, {.up = UpAxis::Y, .scale = 1.0f}).scene),
              spans(Vec3(0.0f), Vec3(100, 300, 200)));
}

TEST_F(Collada, EditsFollowNamesWhenTheFileChanges) {
  OpenedScene opened = open_scene(path);
  opened.scene.nodes.edit(node_called(opened.scene, "Far")).hidden = true;
  opened.scene.materials.edit(0).parameters.metallic = 1.0f;
  save_scene(folder.path() / "a.glimmer", opened.scene, opened.provenance);
  folder.write("a.dae", replaced(replaced(kCollada, "0 0 200", "0 0 500"), "<node name=\"Near\">",
                                 R"(<node name="New"/><node name="Near">)"));
  for (const Scene& scene :
       {load_scene(folder.path() / "a.glimmer").scene, reload_scene(opened.scene, opened.provenance).scene}) {
    EXPECT_THAT(points_of(scene, "Near"), spans(Vec3(0.0f), Vec3(1, 5, 0)));
    EXPECT_TRUE(scene.nodes[node_called(scene, "Far")].hidden);
    EXPECT_EQ(material_of(scene, mesh_called(scene, "Near")).metallic, 1.0f);
  }
}

TEST_F(Collada, ItsFilesAreInputsWhetherOrNotItComesFromTheCache) {
  for (int opening = 0; opening < 2; ++opening) {
    EXPECT_THAT(record_reads([&] { load_scene(path); }),
                ElementsAre(path, folder.path() / "textures/oak.png"));
  }
}

TEST_F(Collada, TruncatedFilesAreRefused) { expect_truncations_refused("b.dae", kCollada); }

using ThreeDs = Converting;

std::string chunk(uint16_t id, const std::string& content) {
  return bytes_of(id, static_cast<uint32_t>(6 + content.size())) + content;
}

TEST_F(ThreeDs, HasItsColourWithZUpAndIsRefusedIfTruncated) {
  using namespace std::string_literals;
  using Short = uint16_t;
  const std::string material =
      chunk(0xAFFF, chunk(0xA000, "Red\0"s) + chunk(0xA020, chunk(0x0011, "\xFF\0\0"s)));
  const std::string mesh =
      chunk(0x4110, bytes_of(Short{3}, 0.0f, 0.0f, 0.0f, 1.0f, 0.0f, 0.0f, 0.0f, 2.0f, 3.0f)) +
      chunk(0x4120, bytes_of(Short{1}, Short{0}, Short{1}, Short{2}, Short{0}) +
                        chunk(0x4130, "Red\0"s + bytes_of(Short{1}, Short{0})));
  const std::string file =
      chunk(0x4D4D, chunk(0x3D3D, material + chunk(0x4000, "Fin\0"s + chunk(0x4100, mesh))));
  const Scene scene = load("a.3DS", file).scene;
  EXPECT_THAT(points_of(scene), spans(Vec3(0, 0, -2), Vec3(1, 3, 0)));
  EXPECT_THAT(material_of(scene, mesh_called(scene, "")).base_color, is_near(Vec3(1, 0, 0)));
  expect_truncations_refused("b.3ds", file);
}

}  // namespace
}  // namespace glimmer
