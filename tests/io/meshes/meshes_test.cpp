#include "support/loading.h"

namespace glimmer {
namespace {

using Ply = Loading;
using Obj = Loading;

constexpr std::string_view kTextPly = R"(ply
format ascii 1.0
element face 1
property list uchar int vertex_indices
element vertex 4
property float x
property float y
property float z
property float s
property float t
property uchar red
property uchar green
property uchar blue
end_header
4 0 1 2 3
0 0 0 0 0.25 255 128 0
2 0 0 1 0 0 0 0
2 1.5 0 1 1 0 0 0
0 1.5 0 0 1 0 0 0
)";

std::string binary_ply(bool big_endian) {
  std::string bytes = std::string("ply\nformat binary_") + (big_endian ? "big" : "little") +
                      "_endian 1.0\nelement vertex 3\nproperty double x\nproperty float y\nproperty short z\n"
                      "element face 1\nproperty list uchar uint vertex_index\nend_header\n";
  const auto append = [&](auto number) {
    std::string raw = bytes_of(number);
    if (big_endian) std::ranges::reverse(raw);
    bytes += raw;
  };
  for (const int index : {0, 1, 2}) {
    append(0.5 * index);
    append(static_cast<float>(index * index));
    append(int16_t{-300});
  }
  append(uint8_t{3});
  for (const uint32_t index : {2u, 0u, 1u}) append(index);
  return bytes;
}

TEST_F(Ply, TextWithFacesFirst) {
  const LoadedScene loaded = load("a.PLY", kTextPly);
  const Mesh& mesh = mesh_of(loaded.scene, 0);
  EXPECT_THAT(mesh.triangles, ElementsAre(UVec3(0, 1, 2), UVec3(0, 2, 3)));
  EXPECT_EQ(mesh.positions[2], Vec3(2, 1.5f, 0));
  EXPECT_EQ(mesh.uvs[0][0], Vec2(0, 0.75f));
  EXPECT_THAT(mesh.colors[0], is_near(Vec4(1, 0.21586f, 0, 1)));
  EXPECT_FALSE(loaded.has_camera);
  EXPECT_THAT(loaded.scene.camera.target, is_near(Vec3(1, 0.75f, 0)));
  EXPECT_EQ(loaded.scene.environment.kind, EnvironmentKind::Sky);
}

TEST_F(Ply, BothByteOrders) {
  for (const bool big_endian : {false, true}) {
    const Scene scene = load("a.ply", binary_ply(big_endian)).scene;
    EXPECT_EQ(mesh_of(scene, 0).triangle(0).a, Vec3(1, 4, -300));
  }
}

TEST_F(Ply, ErrorsNameThePlace) {
  EXPECT_THAT(error_of("a.ply", replaced(kTextPly, "1.5", "1,5")),
              HasSubstr("line 18: '1,5' is not a number"));
  EXPECT_THAT(error_of("a.ply", replaced(kTextPly, "1 2 3", "1 2 4")), HasSubstr("face 0: it uses vertex 4"));
  EXPECT_THAT(error_of("a.ply", replaced(kTextPly, "vertex 4", "vertex 4000000000")), HasSubstr("truncated"));
  const std::string whole = binary_ply(false);
  for (size_t length = 0; length < whole.size(); ++length)
    EXPECT_THROW(load("a.ply", whole.substr(0, length)), FileError);
}

TEST_F(Ply, SurvivesDamage) {
  expect_to_survive_damage("a.ply", kTextPly);
  expect_to_survive_damage("a.ply", binary_ply(true));
}

constexpr std::string_view kObj = R"(mtllib my materials.mtl
v 0 0 0
v 1 0 0
v 0 1 0
vt 0.5 0.25
vn 0 0 1
g leaf
usemtl old leaf
f 1/1/1 2/1/1 \
  3/1/1 # a comment
usemtl glass
f -3 -2 -1
usemtl mirror
f 1//1 2//1 3//1
)";

constexpr std::string_view kMtl = R"(newmtl old leaf
Kd 0.25
Ks 0.25 0.25 0.25
Ns 30
Ke 4 2 0
Tr 1
map_Kd -s 2 4 1 maps\Leaf One.png
map_d maps\mask.png
newmtl glass
Ni 1.33
illum 7
newmtl mirror
Ks 0.9 0.8 0.7
illum 5
)";

TEST_F(Obj, PartsAndMaterials) {
  folder.write("my materials.mtl", kMtl);
  write_texture("maps/leaf one.png");
  write_texture("maps/mask.png");
  const auto [scene, warnings, has_camera] = load("a.obj", kObj);
  EXPECT_THAT(warnings, IsEmpty());
  ASSERT_EQ(scene.nodes.size(), 3u);
  EXPECT_EQ(scene.nodes[0].name, "leaf");
  EXPECT_EQ(mesh_of(scene, 0).uvs[0][0], Vec2(0.5f, 0.75f));
  EXPECT_EQ(mesh_of(scene, 1).triangle(0).c, Vec3(0, 1, 0));

  const MaterialParameters& leaf = material_of(scene, 0);
  EXPECT_THAT(leaf.base_color, is_near(Vec3(0.25f)));
  EXPECT_FLOAT_EQ(leaf.roughness, 0.5f);
  EXPECT_THAT(leaf.emission(), is_near(Vec3(4, 2, 0)));
  EXPECT_EQ(leaf.opacity, 1.0f);
  EXPECT_EQ(leaf.alpha_mode, AlphaMode::Mask);
  EXPECT_EQ(leaf.texture(TextureSlot::Opacity).channel, 0);
  EXPECT_EQ(leaf.texture(TextureSlot::BaseColor).uv_transform * Vec3(0.5f, 0.75f, 1), Vec2(1, 0));
  EXPECT_EQ(material_of(scene, 1).transmission, 1.0f);
  EXPECT_FLOAT_EQ(material_of(scene, 1).ior, 1.33f);
  EXPECT_EQ(material_of(scene, 2).metallic, 1.0f);

  write_texture("maps/mask.png", {.a = 0});
  EXPECT_EQ(material_of(load("a.obj", kObj).scene, 0).texture(TextureSlot::Opacity).channel, 3);
}

TEST_F(Obj, MissingFilesAreWarnings) {
  EXPECT_THAT(load("a.obj", kObj).warnings, ElementsAre(HasSubstr("my materials.mtl")));
  folder.write("my materials.mtl", kMtl);
  folder.write("maps/mask.png", "not an image");
  EXPECT_THAT(load("a.obj", kObj).warnings, ElementsAre(HasSubstr("Leaf One.png"), HasSubstr("mask.png")));
}

TEST_F(Obj, AConcaveFaceKeepsItsAreaInAWindowsFile) {
  const Scene scene =
      load("a.obj",
           "\xEF\xBB\xBFv 2 1 0\r\nv 1 1 0\r\nv 1 2 0\r\nv 0 2 0\r\nv 0 0 0\r\nv 2 0 0\r\nf 1 2 3 4 5 6")
          .scene;
  float area = 0.0f;
  for (uint32_t index = 0; index < 4; ++index) {
    EXPECT_GE(mesh_of(scene, 0).triangle(index).scaled_normal().z, 0.0f);
    area += mesh_of(scene, 0).triangle(index).area();
  }
  EXPECT_FLOAT_EQ(area, 3.0f);
}

TEST_F(Obj, ErrorsNameTheLine) {
  EXPECT_THAT(error_of("a.obj", replaced(kObj, "0.5", "0,5")), HasSubstr("line 5: '0,5' is not a number"));
  EXPECT_THAT(error_of("a.obj", replaced(kObj, "-3", "-4")), HasSubstr("line 12: the face uses vertex '-4'"));
  EXPECT_THAT(error_of("a.obj", "v 0 0 0\nv 1 0"), HasSubstr("line 2: expected 3 numbers"));
}

TEST_F(Obj, SurvivesDamage) {
  expect_to_survive_damage("a.obj", kObj);
  for (const std::string& copy : damaged_copies(kMtl)) {
    folder.write("my materials.mtl", copy);
    EXPECT_NO_THROW(load("a.obj", kObj));
  }
}

}  // namespace
}  // namespace glimmer
