#include "support/loading.h"

namespace glimmer {
namespace {

using Ply = Loading;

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

constexpr std::string_view kDressedPly = R"(ply
format ascii 1.0
comment TextureFile first one.png
comment TextureFile second.png
element vertex 4
property float x
property float y
property float z
element face 3
property list uchar int vertex_indices
property list uchar float texcoord
property int texnumber
property uchar red
property uchar green
property uchar blue
end_header
0 0 0
1 0 0
1 1 0
0 1 0
3 0 1 2 6 0 0 1 0 1 1 0 255 0 0
3 0 2 3 6 0.5 0.25 1 1 0 1 0 0 255 0
3 3 2 1 6 0 0 1 0 1 1 1 0 0 255
)";

TEST_F(Ply, FacesKeepTheirOwnUvsAndTextures) {
  write_texture("first one.png");
  write_texture("second.png");
  const auto [scene, warnings, has_camera, read_as] = load("a.ply", kDressedPly);
  EXPECT_THAT(warnings, IsEmpty());
  ASSERT_EQ(scene.nodes.size(), 2u);
  const Mesh& mesh = mesh_of(scene, 0);
  EXPECT_EQ(mesh.uvs[0][mesh.triangles[0].x], Vec2(0, 1));
  EXPECT_EQ(mesh.uvs[0][mesh.triangles[1].x], Vec2(0.5f, 0.75f));
  EXPECT_THAT(mesh.colors, IsEmpty());
  EXPECT_EQ(scene.textures[material_of(scene, 1).texture(TextureSlot::BaseColor).texture].name, "second.png");
  EXPECT_THAT(error_of("a.ply", replaced(kDressedPly, "1 1 1 0 0 255", "1 1 2 0 0 255")),
              HasSubstr("face 2: it uses texture 2"));
  EXPECT_THAT(error_of("a.ply", replaced(kDressedPly, "6 0.5 0.25", "4")),
              HasSubstr("face 1: it has 4 texcoord"));
}

TEST_F(Ply, WithoutItsTextureAFaceShowsItsColour) {
  const auto [scene, warnings, has_camera, read_as] = load("a.ply", kDressedPly);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("first one.png"), HasSubstr("second.png")));
  const Mesh& mesh = mesh_of(scene, 0);
  EXPECT_EQ(mesh.colors[mesh.triangles[0].x], Vec4(1, 0, 0, 1));
  EXPECT_EQ(mesh.colors[mesh.triangles[1].x], Vec4(0, 1, 0, 1));
}

TEST_F(Ply, PointsBecomeSpheresThatJustCloseUp) {
  constexpr int kSide = 80;
  std::string text = "ply\nformat ascii 1.0\nelement vertex " + std::to_string(kSide * kSide + 1) + "\n";
  for (const std::string name : {"x", "y", "z", "red", "green", "blue"})
    text += "property float " + name + "\n";
  text += "end_header\n5000 0 0 0 0 255\n";  // A stray point must not decide their size.
  for (int index = 0; index < kSide * kSide; ++index) {
    text += std::to_string(2 * (index % kSide)) + " " + std::to_string(2 * (index / kSide)) + " 0 255 0 0\n";
  }
  const Scene scene = load("a.ply", text).scene;
  const Geometry& cloud = *scene.geometries[0];
  ASSERT_EQ(cloud.primitive_count(), kSide * kSide + 1u);
  EXPECT_EQ(point_color(cloud, 1), Vec4(1, 0, 0, 1));
  EXPECT_NEAR(0.5f * cloud.primitive_bounds(kSide + 2).size().x, std::sqrt(2.0f), 0.01f);
}

}  // namespace
}  // namespace glimmer
