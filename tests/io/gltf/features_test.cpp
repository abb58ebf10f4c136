#include "glb_bytes.h"
#include "glimmer/io/import/tubes.h"

namespace glimmer {
namespace {

/// Accessors: 0, a triangle's corners; 1, three quaternions; 2, joints; 3, weights; 4, one inverse bind
/// matrix.
constexpr std::string_view kData = R"("asset": {"version": "2.0"},
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
  {"bufferView": 0, "byteOffset": 36, "componentType": 5120, "normalized": true, "count": 3, "type": "VEC4"},
  {"componentType": 5121, "count": 3, "type": "VEC4"},
  {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC4"},
  {"bufferView": 0, "byteOffset": 60, "componentType": 5126, "count": 1, "type": "MAT4"}],
"bufferViews": [{"buffer": 0, "byteLength": 124}], "buffers": [{"byteLength": 124}]})";

constexpr std::string_view kTriangle = R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],)";

class GltfFeatures : public Loading {
 protected:
  static std::string file_of(std::string_view members) {
    return glb_bytes(
        "{" + std::string(members) + "," + std::string(kData),
        bytes_of(Vec3(1, 1, 1), Vec3(2, 1, 1), Vec3(1, 3, 1), 0x7F000000u, 0x7F000000u, 0x5A5A0000u, 255u,
                 254u, 255u, Vec4(1, 0, 0, 0), Vec4(0, 1, 0, 0), Vec4(0, 0, 1, 0), Vec4(-1, 0, 0, 1)));
  }

  LoadedScene open(std::string_view members, const LoadOptions& options = {}) {
    return load_scene(folder.write("a.glb", file_of(members)), options);
  }

  LoadedScene open_with_triangle(std::string_view members, const LoadOptions& options = {}) {
    return open(std::string(kTriangle).append(members), options);
  }

  /// A triangle with this material. `members` describes the textures and the images.
  LoadedScene open_material(const std::string& material, const std::string& members) {
    return open(replaced(kTriangle, "}}", R"(}, "material": 0})") +
                R"("nodes": [{"mesh": 0}], "materials": [)" + material + "]," + members);
  }
};

Vec3 corner_in_world(const Scene& scene, uint32_t node, uint32_t corner) {
  return transform_point(world_transforms(scene)[node], mesh_of(scene, node).positions[corner]);
}

constexpr std::string_view kInstanced = R"("nodes": [{"mesh": 0, "translation": [0, 0, 10], "extensions":
  {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0, "ROTATION": 1, "SCALE": 0}}}}])";

TEST_F(GltfFeatures, InstancesShareTheirMesh) {
  const Scene scene = open_with_triangle(kInstanced).scene;
  EXPECT_EQ(summarize(scene).instances, 3u);
  EXPECT_EQ(scene.geometries.size(), 1u);
  EXPECT_THAT(corner_in_world(scene, 2, 0), is_near(Vec3(4, 2, 12)));
  EXPECT_THAT(corner_in_world(scene, 3, 0), is_near(Vec3(-2, 4, 12)));  // A quarter turn about z.
}

TEST_F(GltfFeatures, ASmallFileCannotAskForVastMemory) {
  const std::string accessor = R"("accessors": [{"componentType": 5126, "count": 4000000, "type": "VEC3"},
    {"componentType": 5126, "count": 3, "type": "VEC3"}],)";
  const std::string primitive = R"({"attributes": {"POSITION": 1}})";
  const std::string json = R"({"asset": {"version": "2.0"},)" + accessor + R"("meshes": [{"primitives": [)" +
                           primitive + "," + primitive + "," + primitive + R"(]}], "nodes": [{"mesh": 0,
    "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0}}}}]})";
  EXPECT_THAT(error_of("a.gltf", json), HasSubstr("would unpack to more than 1024 MiB"));
}

TEST_F(GltfFeatures, ScenesAreChosenByNameOrNumber) {
  constexpr std::string_view kScenes = R"("nodes": [{"mesh": 0, "name": "a"}, {"mesh": 0, "name": "b"}],
    "scenes": [{"name": "Day", "nodes": [0]}, {"name": "Night", "nodes": [1]}])";
  const LoadedScene by_default = open_with_triangle(kScenes);
  EXPECT_EQ(by_default.scene.nodes[0].name, "a");
  EXPECT_THAT(by_default.warnings, ElementsAre(HasSubstr("Night")));
  for (const char* choice : {"Night", "1"}) {
    const LoadedScene chosen = open_with_triangle(kScenes, {.scene = choice});
    EXPECT_EQ(chosen.scene.nodes[0].name, "b");
    EXPECT_THAT(chosen.warnings, IsEmpty());
  }
  EXPECT_THAT(error_from([&] { open_with_triangle(kScenes, {.scene = "2"}); }),
              testing::AllOf(HasSubstr("no scene"), HasSubstr("Day"), HasSubstr("Night")));
}

constexpr std::string_view kVariants =
    R"("nodes": [{"mesh": 0}], "materials": [{"name": "Grey"}, {"name": "Red"}],
"extensions": {"KHR_materials_variants": {"variants": [{"name": "Plain"}, {"name": "Sport"}]}},
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0,
  "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [1]}]}}}]}])";

TEST_F(GltfFeatures, VariantsReplaceEachOther) {
  EXPECT_EQ(open(kVariants).scene.nodes[0].material, 0u);
  Scene scene = open(kVariants, {.variant = "Sport"}).scene;
  EXPECT_EQ(scene.nodes[0].material, 1u);
  apply_variant(scene, 0);
  EXPECT_EQ(scene.nodes[0].material, 0u);
  EXPECT_THAT(error_from([&] { open(kVariants, {.variant = "Sprot"}); }), HasSubstr("Sport"));
}

TEST_F(GltfFeatures, EveryCameraIsKept) {
  const Scene scene = open_with_triangle(R"("nodes": [{"mesh": 0},
    {"camera": 0, "translation": [0, 0, 9], "name": "Plan"}, {"camera": 1}], "cameras": [
    {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 2}},
    {"type": "perspective", "name": "Wide", "perspective": {"yfov": 1.5707963}}])")
                          .scene;
  ASSERT_EQ(scene.cameras.size(), 2u);
  EXPECT_EQ(scene.cameras[0], (NamedCamera{"Plan", scene.camera}));
  EXPECT_TRUE(scene.camera.orthographic);
  EXPECT_NEAR(
      distance(scene.camera.eye, scene.camera.target) * std::tan(0.5f * glm::radians(scene.camera.fov)), 2.0f,
      1e-4f);
  EXPECT_EQ(scene.cameras[1].name, "Wide");
  EXPECT_NEAR(scene.cameras[1].camera.fov, 90.0f, 1e-3f);
}

constexpr std::string_view kPosed =
    R"("nodes": [{"mesh": 0, "skin": 0, "translation": [50, 0, 0], "weights": [1]},
  {"scale": [1, 1, 2], "children": [2]}, {"translation": [0, 5, 0]}, {"mesh": 0}],
"skins": [{"joints": [2], "inverseBindMatrices": 4}],
"meshes": [{"weights": [0.5], "primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3},
  "targets": [{"POSITION": 0}]}]}])";

TEST_F(GltfFeatures, MeshesAreMorphedAndThenPlacedByTheirJointsAlone) {
  const Scene scene = open(kPosed).scene;
  EXPECT_THAT(corner_in_world(scene, 0, 1), is_near(Vec3(3, 7, 4)));
  EXPECT_THAT(corner_in_world(scene, 3, 1), is_near(Vec3(3.0f, 1.5f, 1.5f)));
}

TEST_F(GltfFeatures, PointsBecomeSpheres) {
  const Scene scene =
      open(replaced(kTriangle, "0}}", R"(0, "COLOR_0": 3}, "mode": 0})") + R"("nodes": [{"mesh": 0}])").scene;
  const Geometry& points = *scene.geometries[0];
  ASSERT_EQ(summarize(scene).shapes, 3u);
  EXPECT_THAT(points.primitive_bounds(2).center(), is_near(Vec3(1, 3, 1)));
  EXPECT_EQ(point_color(points, 0), Vec4(1, 0, 0, 0));
}

TEST_F(GltfFeatures, LinesBecomeThinTubes) {
  const Mesh triangle = mesh_of(open(std::string(kTriangle) + R"("nodes": [{"mesh": 0}])").scene, 0);
  const LoadedScene loaded =
      open(replaced(kTriangle, "}}", R"(}, "mode": 2})") + R"("nodes": [{"mesh": 0}])");
  EXPECT_THAT(loaded.warnings, IsEmpty());
  const Mesh& tubes = mesh_of(loaded.scene, 0);
  float area = 0.0f;
  for (size_t index = 0; index < tubes.triangles.size(); ++index) area += tubes.triangle(index).area();
  const auto [a, b, c] = triangle.triangle(0);
  const float perimeter = distance(a, b) + distance(b, c) + distance(c, a);
  EXPECT_NEAR(area / (2.0f * kPi * thin_radius(triangle.positions) * perimeter), 1.0f, 0.1f);
}

TEST_F(GltfFeatures, NothingPassesACutoffAboveOne) {
  const Scene scene = open_material(R"({"alphaMode": "MASK", "alphaCutoff": 1.1})", R"("extras": {})").scene;
  EXPECT_LT(material_of(scene, 0).opacity, material_of(scene, 0).alpha_cutoff);
}

TEST_F(GltfFeatures, APrimitiveTakesOnlyTheVerticesThatItUses) {
  const std::string file =
      glb_bytes(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 48, "componentType": 5125, "count": 3, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 60}], "buffers": [{"byteLength": 60}]})",
                bytes_of(Vec3(1, 0, 0), Vec3(9.0f), Vec3(0, 1, 0), Vec3(0, 0, 1), 3u, 0u, 2u));
  const Scene scene = load("a.glb", file).scene;
  EXPECT_THAT(mesh_of(scene, 0).positions, ElementsAre(Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)));
  EXPECT_THAT(mesh_of(scene, 0).triangles, ElementsAre(UVec3(2, 0, 1)));
  EXPECT_THAT(mesh_of(scene, 0).normals, IsEmpty());
}

TEST_F(GltfFeatures, AnIndexOfMinusOneMeansNone) {
  const LoadedScene loaded =
      open(R"("scene": -1, "nodes": [{"mesh": 0, "skin": -1, "camera": -1}, {"mesh": -1}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": -1, "material": -1}]}],
    "materials": [{"normalTexture": {"index": -1}}])");
  EXPECT_EQ(summarize(loaded.scene).triangles, 1u);
  EXPECT_THAT(loaded.warnings, IsEmpty());
}

TEST_F(GltfFeatures, HiddenNodesAreLeftOut) {
  const Scene scene = open_with_triangle(R"("nodes": [{"mesh": 0}, {"mesh": 0},
    {"children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}}])")
                          .scene;
  EXPECT_EQ(summarize(scene).instances, 1u);
}

TEST_F(GltfFeatures, ACycleOutsideTheSceneIsAnErrorToo) {
  EXPECT_THAT(error_from([&] { open_with_triangle(R"("nodes": [{"mesh": 0}, {}, {"children": [1, 2]}])"); }),
              HasSubstr("nodes[2]: it has two parents, or is its own ancestor"));
}

/// A TGA file of one pixel: red 30, green 20, blue 10, and alpha 102.
constexpr std::string_view kPixelUri = R"("data:image/x-tga;base64,AAACAAAAAAAAAAAAAQABACAIChQeZg==")";

TEST_F(GltfFeatures, SpecularGlossinessIsConverted) {
  const std::string material = R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {
    "diffuseFactor": [0.5, 0.25, 0, 1], "specularFactor": [1, 0.04, 0], "glossinessFactor": 0.5,
    "specularGlossinessTexture": {"index": 0}}}})";
  const std::string textures =
      R"("textures": [{"source": 0}], "images": [{"uri": )" + std::string(kPixelUri) + "}]";
  const Scene scene = open_material(material, textures).scene;
  const MaterialParameters& converted = material_of(scene, 0);
  EXPECT_EQ(Vec4(converted.base_color, converted.metallic), Vec4(0.5f, 0.25f, 0.0f, 0.0f));
  const float reflectance = square((converted.ior - 1.0f) / (converted.ior + 1.0f));
  EXPECT_THAT(reflectance * converted.specular_color, is_near(Vec3(1.0f, 0.04f, 0.0f)));
  const auto texel = [&](TextureSlot slot) {
    return std::get<ByteImage>(*scene.textures[converted.texture(slot).texture].image).pixels[0];
  };
  EXPECT_EQ(texel(TextureSlot::SpecularColor), (Rgba8{30, 20, 10, 102}));
  EXPECT_NEAR(converted.roughness * texel(TextureSlot::Roughness).g / 255.0f, 1.0f - 0.5f * 0.4f, 1e-3f);
  EXPECT_EQ(
      material_of(open_material(replaced(material, "GlossinessTexture", ""), textures).scene, 0).roughness,
      0.5f);
}

TEST_F(GltfFeatures, ADamagedKtx2FallsBackOrIsNamed) {
  folder.write("paint.ktx2", "\xABKTX 20\xBB\r\n\x1A\n");
  write_texture("paint.png");
  const std::string material = R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})";
  const std::string textures = R"("images": [{"uri": "paint.ktx2"}, {"uri": "paint.png"}],
    "textures": [{"source": 1, "extensions": {"KHR_texture_basisu": {"source": 0}}}])";
  const LoadedScene with_fallback = open_material(material, textures);
  EXPECT_THAT(with_fallback.warnings, IsEmpty());
  EXPECT_TRUE(material_of(with_fallback.scene, 0).has_texture(TextureSlot::BaseColor));
  EXPECT_THAT(open_material(material, replaced(textures, R"("source": 1,)", "")).warnings,
              ElementsAre(HasSubstr("paint.ktx2: the image is truncated")));
}

TEST_F(GltfFeatures, SurviveDamage) {
  expect_to_survive_damage("a.glb", file_of(std::string(kTriangle).append(kInstanced)));
  expect_to_survive_damage("a.glb", file_of(kVariants));
  expect_to_survive_damage("a.glb", file_of(kPosed));
}

}  // namespace
}  // namespace glimmer
