// Tangents for meshes that have none.
#include "glimmer/io/import/tangents.h"

#include "animated_file.h"

namespace glimmer {
namespace {

/// Two triangles in the plane z = 0 that share the edge from vertex 0 to vertex 2. At vertex 0, the first
/// spans 90 degrees and has u grow along x. The second spans 45, and `last_uv` decides its tangent.
Mesh two_triangles(Vec2 last_uv) {
  return {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 1, 0}},
          .triangles = {{0, 1, 2}, {0, 2, 3}},
          .normals = std::vector(4, Vec3(0, 0, 1)),
          .uvs = {{{{0, 0}, {1, 0}, {0, -1}, last_uv}}}};
}

Vec4 tangent_of(const Mesh& mesh, size_t triangle, int corner) {
  return mesh.tangents.at(mesh.triangles[triangle][corner]);
}

TEST(Tangents, NeighboursAreWeightedByTheirAnglesEvenIfTheirVerticesAreCopies) {
  const Vec3 second = normalize(Vec3(1, -1, 0));
  const Vec4 expected(normalize(90.0f * Vec3(1, 0, 0) + 45.0f * second), 1.0f);
  Mesh mesh = two_triangles({-1, 0});
  Mesh unindexed = mesh;
  generate_tangents(mesh, 0);
  EXPECT_THAT(mesh.tangents, ElementsAre(is_near(expected), is_near(Vec4(1, 0, 0, 1)), testing::_,
                                         is_near(Vec4(second, 1))));

  unindexed.positions.push_back(mesh.positions[0]);
  unindexed.normals.push_back(mesh.normals[0]);
  unindexed.uvs[0].push_back(mesh.uvs[0][0]);
  unindexed.triangles[1].x = 4;
  generate_tangents(unindexed, 0);
  EXPECT_THAT(tangent_of(unindexed, 1, 0), is_near(expected));
}

TEST(Tangents, MirroredUvsSplitTheSeamAndCollapsedOnesBorrow) {
  Mesh mirrored = two_triangles({1, -1});
  generate_tangents(mirrored, 0);
  EXPECT_EQ(mirrored.positions.size(), 6u);
  for (int corner = 0; corner < 3; ++corner) {
    EXPECT_THAT(tangent_of(mirrored, 0, corner), is_near(Vec4(1, 0, 0, 1)));
    EXPECT_THAT(tangent_of(mirrored, 1, corner), is_near(Vec4(-1, 0, 0, -1)));
  }
  Mesh collapsed = two_triangles({0, -1});
  generate_tangents(collapsed, 0);
  EXPECT_EQ(collapsed.positions.size(), 4u);
  EXPECT_THAT(tangent_of(collapsed, 1, 0), is_near(Vec4(1, 0, 0, 1)));
  EXPECT_FLOAT_EQ(length(Vec3(tangent_of(collapsed, 1, 2))), 1.0f);
}

TEST(Tangents, AreThoseThatBlenderExported) {
  const std::filesystem::path path =
      test::data_path("gltf/NormalTangentMirrorTest/glTF-Binary/NormalTangentMirrorTest.glb");
  if (!exists(path)) GTEST_SKIP() << path << " is not there";
  const Scene scene = load_scene(path).scene;
  const Mesh& exported = *scene.geometries[0]->as<Mesh>();
  Mesh mesh = exported;
  mesh.tangents.clear();
  generate_tangents(mesh, 0);
  for (size_t corner = 0; corner < 3 * mesh.triangles.size(); ++corner)
    ASSERT_LT(
        distance(tangent_of(mesh, corner / 3, corner % 3), tangent_of(exported, corner / 3, corner % 3)),
        1e-3f);
}

class GltfTangents : public AnimatedFile {
 protected:
  /// The mirrored pair of triangles. Its first set of UVs is turned by a quarter from its second.
  std::string mesh(const std::string& attributes, const std::string& members) {
    return R"({"primitives": [{"indices": )" + indices_ + R"(, "attributes": {)" + shared_ + attributes +
           "}" + members + "}]}";
  }

 private:
  std::string indices_ =
      accessor("SCALAR", 6, R"("componentType": 5125, "bufferView": )" + view(bytes_of(0, 1, 2, 0, 2, 3)));
  std::string shared_ = R"("POSITION": )" + floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 1, 0}) +
                        R"(, "NORMAL": )" + floats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}) +
                        R"(, "TEXCOORD_0": )" + floats("VEC2", {0, 0, 0, 1, 1, 0, 1, 1}) +
                        R"(, "TEXCOORD_1": )" + floats("VEC2", {0, 0, 1, 0, 0, -1, 1, -1});
};

constexpr const char* kMaterials =
    R"(], "textures": [{}], "materials": [{}, {"normalTexture": {"index": 0, "texCoord": 1}},
  {"extensions": {"KHR_materials_anisotropy": {"anisotropyStrength": 1}}}])";

TEST_F(GltfTangents, FollowTheUvSetThatTheMaterialNeeds) {
  const Scene scene = open(R"("nodes": [{"mesh": 0}, {"mesh": 1}, {"mesh": 2}], "meshes": [)" +
                           mesh("", R"(, "material": 0)") + "," + mesh("", R"(, "material": 1)") + "," +
                           mesh("", R"(, "material": 2)") + kMaterials)
                          .scene;
  EXPECT_THAT(mesh_of(scene, 0).tangents, IsEmpty());
  EXPECT_THAT(tangent_of(mesh_of(scene, 1), 0, 0), is_near(Vec4(1, 0, 0, 1)));
  EXPECT_THAT(tangent_of(mesh_of(scene, 2), 0, 0), is_near(Vec4(0, 1, 0, 1)));
}

TEST_F(GltfTangents, TurnWithMorphTargetsAndSkinsWhoseVerticesAreSplitToo) {
  // The second target turns the mesh a quarter about z. The second joint lifts the vertices that it has.
  const std::string targets = R"(, "material": 1, "targets": [{}, {"POSITION": )" +
                              floats("VEC3", {0, 0, 0, -1, 1, 0, -1, -1, 0, 0, -2, 0}) + "}]";
  const Scene morphed =
      open(R"("nodes": [{"mesh": 0, "weights": [0, 1]}], "meshes": [)" + mesh("", targets) + kMaterials)
          .scene;
  EXPECT_THAT(mesh_of(morphed, 0).triangle(1).b, is_near(Vec3(-1, 0, 0)));
  EXPECT_THAT(tangent_of(mesh_of(morphed, 0), 0, 0), is_near(Vec4(0, 1, 0, 1)));
  EXPECT_THAT(tangent_of(mesh_of(morphed, 0), 1, 1), is_near(Vec4(0, -1, 0, -1)));

  const std::string skin =
      R"(, "JOINTS_0": )" +
      accessor("VEC4", 4, R"("componentType": 5121, "bufferView": )" + view(bytes_of(0, 0, 1, 0))) +
      R"(, "WEIGHTS_0": )" + floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
  const Scene skinned =
      open(R"("nodes": [{"mesh": 0, "skin": 0}, {"rotation": [0, 0, 1, 0]}, {"translation": [0, 0, 5]}],
    "skins": [{"joints": [1, 2]}], "meshes": [)" +
           mesh(skin, R"(, "material": 1)") + kMaterials)
          .scene;
  EXPECT_THAT(mesh_of(skinned, 0).triangle(1).b, is_near(Vec3(0, 1, 5)));
  EXPECT_THAT(tangent_of(mesh_of(skinned, 0), 1, 0), is_near(Vec4(1, 0, 0, -1)));
}

}  // namespace
}  // namespace glimmer
