#include <map>

#include "glimmer/scene/grid.h"
#include "glimmer/scene/voxel_tree.h"
#include "support/loading.h"

namespace glimmer {
namespace {

using Pairs = std::map<std::string, std::string>;
using Record = std::array<uint8_t, 4>;

std::string counted(const std::string& text) { return bytes_of(static_cast<uint32_t>(text.size())) + text; }

std::string dictionary(const Pairs& pairs) {
  std::string bytes = bytes_of(static_cast<uint32_t>(pairs.size()));
  for (const auto& [key, value] : pairs) bytes += counted(key) + counted(value);
  return bytes;
}

std::string chunk(const std::string& id, const std::string& content) {
  return id + bytes_of(static_cast<uint32_t>(content.size()), 0) + content;
}

std::string model(IVec3 size, const std::vector<Record>& voxels) {
  std::string records = bytes_of(static_cast<uint32_t>(voxels.size()));
  for (const Record& voxel : voxels) records += bytes_of(voxel);
  return chunk("SIZE", bytes_of(size)) + chunk("XYZI", records);
}

std::string transform(int id, int child, const Pairs& frame = {}, const Pairs& attributes = {},
                      int layer = 0) {
  return chunk("nTRN",
               bytes_of(id) + dictionary(attributes) + bytes_of(child, -1, layer, 1) + dictionary(frame));
}

template <class... Ids>
std::string group(int id, Ids... children) {
  return chunk("nGRP", bytes_of(id, 0, static_cast<int>(sizeof...(children)), children...));
}

std::string shape(int id, int model) { return chunk("nSHP", bytes_of(id, 0, 1, model, 0)); }
std::string material(int id, const Pairs& settings) {
  return chunk("MATL", bytes_of(id) + dictionary(settings));
}

/// Entry N has the colour N, 0, 255.
std::string palette() {
  std::string colors;
  for (int entry = 1; entry <= 256; ++entry)
    colors += bytes_of(Rgba8{static_cast<uint8_t>(entry), 0, 255, 9});
  return chunk("RGBA", colors);
}

std::string vox(const std::string& chunks) {
  return "VOX " + bytes_of(150) + "MAIN" + bytes_of(0, static_cast<uint32_t>(chunks.size())) + chunks;
}

std::string dot() { return model({1, 1, 1}, {{0, 0, 0, 1}}); }

const VoxelTree& tree_of(const Scene& scene, uint32_t node) {
  return *scene.geometries[scene.nodes[node].geometry]->as<VoxelTree>();
}

std::vector<std::string> node_names(const Scene& scene) {
  std::vector<std::string> names;
  for (const Node& node : scene.nodes) names.push_back(node.name);
  return names;
}

class Vox : public Loading {
 protected:
  /// In the file's own axes.
  Scene open(const std::string& chunks) {
    return load_scene(folder.write("a.vox", vox(chunks)), {UpAxis::Y}).scene;
  }
  std::string refusal(const std::string& chunks) { return error_of("a.vox", vox(chunks)); }

  static Vec3 first_center(const Scene& scene, uint32_t node) {
    return transform_point(world_transforms(scene)[node], tree_of(scene, node).voxels()[0].bounds().center());
  }
};

TEST_F(Vox, ABareModelStandsOnZAboutItsPivot) {
  const LoadedScene loaded = load("tower.vox", vox(model({3, 4, 5}, {{2, 3, 4, 7}}) + palette()));
  EXPECT_THAT(node_names(loaded.scene), ElementsAre("tower"));
  EXPECT_THAT(tree_of(loaded.scene, 0).voxels(), ElementsAre(Voxel{{1, 1, 2}, 0, {7, 0, 255, 255}}));
  EXPECT_THAT(first_center(loaded.scene, 0), is_near(Vec3(1.5f, 2.5f, -1.5f)));
  EXPECT_EQ(loaded.scene.environment.kind, EnvironmentKind::Sky);
  EXPECT_THAT(loaded.warnings, IsEmpty());
}

TEST_F(Vox, TheDefaultPaletteIsThatOfTheSpecification) {
  const std::map<uint8_t, uint32_t> published{{1, 0xffffffff},   {2, 0xffccffff},   {16, 0xff6699ff},
                                              {37, 0xffffffcc},  {128, 0xffcc6666}, {215, 0xff330000},
                                              {216, 0xff0000ee}, {228, 0xff00bb00}, {240, 0xff880000},
                                              {246, 0xffeeeeee}, {255, 0xff111111}};
  for (const auto& [entry, color] : published) {
    const Scene scene = open(model({1, 1, 1}, {{0, 0, 0, entry}}));
    EXPECT_EQ(std::bit_cast<uint32_t>(tree_of(scene, 0).voxels()[0].color), color) << int{entry};
  }
}

TEST_F(Vox, RotationsNestAboutPivots) {
  // The specification's example, 105, takes x, y, z to y, -z, -x; 17 takes them to -y, x, z.
  const Scene scene =
      open(model({3, 4, 1}, {{2, 0, 0, 1}}) + transform(0, 1, {{"_r", "17"}, {"_t", "100 0 0"}}) +
           group(1, 2) + transform(2, 3, {{"_r", "105"}, {"_t", "1 -2 3"}}) + shape(3, 0));
  // From the pivot it is at 1.5, -1.5, 0.5, and in the group at -0.5, -2.5, 1.5.
  EXPECT_EQ(first_center(scene, 1), Vec3(102.5f, -0.5f, 1.5f));
}

TEST_F(Vox, InstancesShareATreeAndKeepNamesAndVisibility) {
  const Scene scene =
      open(dot() + transform(0, 1) + group(1, 2, 4, 5) + transform(2, 3, {}, {{"_name", "lamp"}}) +
           shape(3, 0) + transform(4, 3, {}, {{"_hidden", "1"}}) + transform(5, 3, {}, {}, 6) +
           chunk("LAYR", bytes_of(6) + dictionary({{"_hidden", "1"}}) + bytes_of(-1)));
  ASSERT_THAT(node_names(scene), ElementsAre("a", "lamp", "Model", "Model"));
  EXPECT_EQ(scene.geometries.size(), 1u);
  EXPECT_FALSE(scene.nodes[1].hidden);
  EXPECT_TRUE(scene.nodes[2].hidden && scene.nodes[3].hidden);
  EXPECT_NE(scene.nodes[2].id, scene.nodes[3].id);
}

TEST_F(Vox, TheIndexMapChangesNoColor) {
  std::string reversed;
  for (int entry = 255; entry >= 0; --entry) reversed.push_back(static_cast<char>(entry));
  EXPECT_EQ(tree_of(open(dot() + palette() + chunk("IMAP", reversed)), 0).voxels()[0].color.r, 1);
}

TEST_F(Vox, EachSpecialEntryIsANodeWithItsOwnMaterial) {
  const Scene scene =
      open(model({6, 1, 1},
                 {{0, 0, 0, 1}, {1, 0, 0, 2}, {2, 0, 0, 3}, {3, 0, 0, 4}, {4, 0, 0, 5}, {5, 0, 0, 255}}) +
           palette() + material(1, {{"_metal", "1"}}) +
           material(3, {{"_type", "_metal"}, {"_weight", "0,5"}, {"_rough", "0.25"}}) +
           material(4, {{"_type", "_glass"}, {"_alpha", "0.75"}, {"_ior", "0.5"}, {"_metal", "1"}}) +
           material(5, {{"_type", "_blend"}, {"_trans", "0.25"}, {"_metal", "0.5"}, {"_ri", "2"}}) +
           material(255, {{"_type", "_emit"}, {"_emit", "0.5"}, {"_flux", "2"}}) + material(256, {}));
  ASSERT_THAT(node_names(scene),
              ElementsAre("a", "Palette", "Metal 3", "Glass 4", "Blend 5", "Emissive 255"));
  EXPECT_EQ(tree_of(scene, 1).voxels().size(), 2u);
  const auto summary = [&](uint32_t node) {
    const MaterialParameters& found = material_of(scene, node);
    return Vec4(found.metallic, found.transmission, found.roughness, found.ior);
  };
  EXPECT_EQ(summary(2), Vec4(0.5f, 0.0f, 0.25f, 1.3f));
  EXPECT_EQ(summary(3), Vec4(0.0f, 0.75f, 0.1f, 1.5f));
  EXPECT_EQ(summary(4), Vec4(0.5f, 0.25f, 0.1f, 2.0f));
  EXPECT_THAT(material_of(scene, 5).emission(), is_near(Vec3(50.0f, 0.0f, 50.0f)));
  EXPECT_EQ(tree_of(scene, 5).voxels()[0].color, Voxel().color);
}

TEST_F(Vox, OldMaterialsListOnlyThePropertiesThatTheyHave) {
  const Scene scene = open(dot() + chunk("MATT", bytes_of(1, 2, 0.75f, 0b10001110, 0.25f, 0.9f, 0.5f)));
  EXPECT_EQ(material_of(scene, 0).transmission, 0.75f);
  EXPECT_EQ(material_of(scene, 0).roughness, 0.25f);
  EXPECT_EQ(material_of(scene, 0).ior, 1.5f);
}

TEST_F(Vox, CloudEntriesBecomeOneGrid) {
  const Scene scene = open(model({4, 2, 2}, {{0, 1, 1, 254}, {2, 1, 1, 255}}) + palette() +
                           material(254, {{"_type", "_media"}, {"_d", "0.25"}}) +
                           material(255, {{"_type", "_media"}, {"_d", "0.5"}, {"_g", "0.5"}}));
  const Grid& grid = *scene.geometries[0]->as<Grid>();
  EXPECT_EQ(grid.placement, translation({-2, 0, 0}) * scaling({3, 1, 1}));
  const auto& cells = std::get<Cells>(grid.density);
  EXPECT_EQ(Vec3(cells.at({0, 0, 0}), cells.at({1, 0, 0}), cells.at({2, 0, 0})), Vec3(0.25f, 0.0f, 0.5f));
  EXPECT_EQ(grid.albedo.value_or(cells).at({2, 0, 0}), 1.0f);
  EXPECT_TRUE(material_of(scene, 0).medium_only);
  EXPECT_EQ(material_of(scene, 0).medium_anisotropy, 0.25f);
}

TEST_F(Vox, UntidyVoxelsAndFramesAreSortedOut) {
  const LoadedScene loaded = load(
      "a.vox",
      vox(model({2, 1, 1}, {{0, 0, 0, 1}, {1, 0, 0, 0}, {2, 0, 0, 1}, {0, 0, 0, 2}}) + dot() + palette()));
  EXPECT_THAT(tree_of(loaded.scene, 0).voxels(), ElementsAre(Voxel{{-1, 0, 0}, 0, {2, 0, 255}}));
  EXPECT_TRUE(loaded.scene.nodes[1].hidden);
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("frames"), HasSubstr("outside their model")));
}

TEST_F(Vox, ARoomIsNotSeenFromBehindItsWall) {
  const auto room = [&](uint8_t wall_y) {
    std::vector<Record> voxels;
    for (uint8_t x = 0; x < 100; ++x) {
      for (uint8_t z = 0; z < 100; ++z) voxels.push_back({x, wall_y, z, 1});
      if (x > 30 && x < 70) voxels.push_back({x, 5, 40, x});
    }
    return load("a.vox", vox(model({100, 10, 100}, voxels)));
  };
  EXPECT_FALSE(room(9).has_camera);
  EXPECT_GT(room(9).scene.camera.eye.z, 0.0f);
  EXPECT_TRUE(room(0).has_camera);
  EXPECT_LT(room(0).scene.camera.eye.z, 0.0f);
}

TEST_F(Vox, FaultsAreNamed) {
  EXPECT_THAT(error_of("a.vox", "Voxlap"), HasSubstr("a.vox: byte 0: this is not a MagicaVoxel file"));
  EXPECT_THAT(refusal(palette()), HasSubstr("no model"));
  EXPECT_THAT(refusal(model({1, 1, 1}, {})), HasSubstr("no surface"));
  EXPECT_THAT(refusal(model({-1, 1, 1}, {})), HasSubstr("negative"));
  EXPECT_THAT(refusal(chunk("XYZI", bytes_of(0))), HasSubstr("without its size"));
  EXPECT_THAT(refusal(chunk("SIZE", bytes_of(1, 1, 1)) + chunk("XYZI", bytes_of(-1))),
              HasSubstr("byte 60: the file is truncated"));
  EXPECT_THAT(refusal(dot() + shape(1, 0)), HasSubstr("no root"));
  EXPECT_THAT(refusal(dot() + shape(0, -1)), HasSubstr("uses model"));
  EXPECT_THAT(refusal(dot() + transform(0, 9)), HasSubstr("has node 9 as a child"));
  EXPECT_THAT(refusal(dot() + shape(0, 0) + shape(0, 0)), HasSubstr("two nodes"));
  EXPECT_THAT(refusal(dot() + transform(0, 1) + group(1, 0)), HasSubstr("part of itself"));
  EXPECT_THAT(refusal(dot() + transform(0, 1, {{"_r", "5"}})), HasSubstr("not a rotation"));
  EXPECT_THAT(refusal(dot() + transform(0, 1, {{"_t", "1 2"}})), HasSubstr("not three numbers"));
  EXPECT_THAT(refusal(dot() + material(257, {})), HasSubstr("colour 257"));
  EXPECT_THAT(refusal(dot() + material(1, {{"_rough", "nan"}})), HasSubstr("not a number"));
}

TEST_F(Vox, GraphsHaveLimits) {
  std::string deep = dot() + shape(600, 0);
  for (int id = 0; id < 600; ++id) deep += group(id, id + 1);
  EXPECT_THAT(refusal(deep), HasSubstr("nested 512 deep"));
  std::string doubling = dot() + shape(60, 0);
  for (int id = 0; id < 60; ++id) doubling += group(id, id + 1, id + 1);
  EXPECT_THAT(refusal(doubling), HasSubstr("1048576 nodes"));
}

TEST_F(Vox, SurvivesDamage) {
  expect_to_survive_damage(
      "a.vox",
      vox(model({2, 2, 2}, {{0, 0, 0, 1}, {1, 1, 1, 2}, {1, 0, 1, 3}}) + transform(0, 1) + group(1, 2) +
          transform(2, 3, {{"_r", "17"}, {"_t", "1 2 3"}}, {{"_name", "b"}}) + shape(3, 0) +
          material(2, {{"_type", "_media"}, {"_d", "0.5"}}) + chunk("MATT", bytes_of(3, 1, 1.0f, 2, 0.5f))));
}

}  // namespace
}  // namespace glimmer
