// OctoMap's own library writes the files, and says what is in them.
#include <sstream>

#include <octomap/ColorOcTree.h>
#include <octomap/OcTree.h>

#include "glimmer/scene/voxel_tree.h"
#include "support/loading.h"

namespace glimmer {
namespace {

Vec3 to_vec3(const octomap::point3d& point) { return {point.x(), point.y(), point.z()}; }

/// Scattered cells, free and occupied, and a block that merges into larger leaves.
template <class Tree>
void fill(Tree& tree, uint32_t scattered) {
  Random random(1);
  const auto key = [&] { return static_cast<octomap::key_type>(32768 - 40 + random.bits() % 60); };
  for (uint32_t index = 0; index < scattered; ++index)
    tree.setNodeValue(octomap::OcTreeKey{key(), key(), key()}, index % 3 == 0 ? -1 : 1);
  for (int index = 0; index < 9 * 9 * 9; ++index)
    tree.setNodeValue(octomap::OcTreeKey(32799 + index % 9, 32719 + index / 9 % 9, 32768 + index / 81), 2.0f);
  tree.prune();
}

std::string as_bt(const octomap::AbstractOccupancyOcTree& tree) {
  std::ostringstream stream;
  tree.writeBinaryConst(stream);
  return stream.str();
}

std::string as_ot(const octomap::AbstractOcTree& tree) {
  std::ostringstream stream;
  tree.write(stream);
  return stream.str();
}

const VoxelTree& map_of(const Scene& scene) { return *scene.geometries[0]->as<VoxelTree>(); }

const Voxel& voxel_at(const Scene& scene, const octomap::point3d& point) {
  const Vec3 cell = transform_point(inverse(scene.nodes[0].transform), to_vec3(point));
  const uint32_t index = map_of(scene).view().find(IVec3(glm::floor(cell)));
  if (index == kNone) throw std::runtime_error("a leaf is missing");
  return map_of(scene).voxels()[index];
}

template <class Tree>
void expect_same_leaves(const Scene& scene, const Tree& tree) {
  size_t count = 0;
  for (auto leaf = tree.begin_leafs(), end = tree.end_leafs(); leaf != end; ++leaf) {
    if (!tree.isNodeOccupied(*leaf)) continue;
    const Bounds box = voxel_at(scene, leaf.getCoordinate()).bounds();
    const Transform& to_map = scene.nodes[0].transform;
    ASSERT_THAT(transform_point(to_map, box.center()), is_near(to_vec3(leaf.getCoordinate())));
    ASSERT_THAT(to_map.linear * box.size(), is_near(Vec3(static_cast<float>(leaf.getSize()))));
    ++count;
  }
  EXPECT_EQ(map_of(scene).voxels().size(), count);
}

class OctoMap : public Loading {
 protected:
  /// In the map's own axes.
  Scene open(const std::string& name, const std::string& bytes) {
    return load_scene(folder.write(name, bytes), {UpAxis::Y}).scene;
  }
};

TEST_F(OctoMap, BothFormatsGiveTheOccupiedLeaves) {
  octomap::OcTree tree(0.05);
  fill(tree, 2000);
  const Scene scene = open("a.bt", as_bt(tree));
  expect_same_leaves(scene, tree);
  expect_same_leaves(open("a.ot", as_ot(tree)), tree);
  EXPECT_EQ(std::ranges::max(map_of(scene).voxels(), {}, &Voxel::level).level, 3);
}

TEST_F(OctoMap, ReachesTheCornersOfItsSpaceAndIsColoredByHeight) {
  octomap::OcTree tree(1.0);
  const octomap::point3d low(-32767.5f, 32767.5f, -32767.5f);
  tree.setNodeValue(low, 1.0f);
  tree.setNodeValue(-low, 1.0f);
  const Scene scene = open("a.bt", as_bt(tree));
  expect_same_leaves(scene, tree);
  EXPECT_TRUE(scene.materials[0].parameters.color_by_height);
}

TEST_F(OctoMap, ColorsComeFromTheFile) {
  octomap::ColorOcTree tree(0.1);
  fill(tree, 100);
  const octomap::point3d place(-0.25f, 0.15f, 5.05f);
  tree.setNodeValue(place, 1.0f)->setColor(10, 20, 30);
  const Scene scene = open("a.ot", as_ot(tree));
  expect_same_leaves(scene, tree);
  EXPECT_EQ(voxel_at(scene, place).color, (Rgba8{10, 20, 30}));
  EXPECT_FALSE(scene.materials[0].parameters.color_by_height);
}

TEST_F(OctoMap, ZIsUpAndTheOldHeaderIsRead) {
  octomap::OcTree tree(0.5);
  tree.setNodeValue(octomap::point3d(1.25f, 2.25f, 3.25f), 1.0f);
  std::ostringstream data;
  tree.writeBinaryData(data);
  const Scene scene = load("a.bt", bytes_of(3, 0.5, static_cast<uint32_t>(tree.size())) + data.str()).scene;
  EXPECT_THAT(summarize(scene).bounds.center(), is_near(Vec3(1.25f, 3.25f, -2.25f)));
}

TEST_F(OctoMap, FaultsAreNamed) {
  const std::string bt = "# Octomap OcTree binary file\nid OcTree\nsize 2\nres 1\ndata\n";
  const std::string ot = replaced(bt, " binary", "");
  const std::string one_leaf("\2\0", 2);
  EXPECT_EQ(error_of("a.bt", bt + one_leaf), "no error");
  EXPECT_THAT(error_of("a.bt", "d8:announce"), HasSubstr("not an OctoMap file"));
  EXPECT_THAT(error_of("a.bt", bt + std::string(100'000, '\xFF')), HasSubstr("more than 16 levels"));
  EXPECT_THAT(error_of("a.ot", ot + std::string(100'000, '\1')), HasSubstr("more than 16 levels"));
  EXPECT_THAT(error_of("a.bt", bt + "\2"), HasSubstr("byte 57: the file is truncated"));
  EXPECT_THAT(error_of("a.bt", bt + std::string("\1\0", 2)), HasSubstr("no part of the map is occupied"));
  EXPECT_THAT(error_of("a.bt", replaced(bt, "size 2", "size 9") + one_leaf), HasSubstr("has 2 nodes"));
  EXPECT_THAT(error_of("a.bt", replaced(bt, "size 2", "size -2")), HasSubstr("not a count"));
  EXPECT_THAT(error_of("a.bt", replaced(bt, "size 2", "size 0")), HasSubstr("empty"));
  EXPECT_THAT(error_of("a.bt", replaced(bt, "res 1", "res nan")), HasSubstr("resolution"));
  EXPECT_THAT(error_of("a.bt", replaced(bt, "data", "")), HasSubstr("\"data\" line"));
  EXPECT_THAT(error_of("a.ot", replaced(ot, "id OcTree", "id CountingOcTree")), HasSubstr("CountingOcTree"));
  EXPECT_THAT(error_of("a.ot", ot + bytes_of(1.0f, '\0')), HasSubstr("all of space"));
  EXPECT_THAT(load("a.ot", ot + bytes_of(1.0f, '\3', NAN, '\0', 1.0f, '\0')).warnings,
              ElementsAre(HasSubstr("has 3 nodes"), HasSubstr("NaN")));
}

TEST_F(OctoMap, SurvivesDamage) {
  octomap::ColorOcTree tree(0.1);
  fill(tree, 2);
  expect_to_survive_damage("a.bt", as_bt(tree));
  octomap::ColorOcTree small(0.1);
  small.setNodeValue(octomap::point3d(1, 2, 3), 1.0f)->setColor(1, 2, 3);
  expect_to_survive_damage("a.ot", as_ot(small));
}

TEST_F(OctoMap, AScannedCorridorIsAsTheLibraryReadsIt) {
  const std::filesystem::path path = test::data_path("voxels/octomap/geb079.bt");
  if (!exists(path)) GTEST_SKIP() << path << " is not there";
  expect_same_leaves(load_scene(path, {UpAxis::Y}).scene, octomap::OcTree(path));
}

}  // namespace
}  // namespace glimmer
