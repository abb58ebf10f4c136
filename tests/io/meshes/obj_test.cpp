#include "support/loading.h"

namespace glimmer {
namespace {

using Obj = Loading;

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
  const auto [scene, warnings, has_camera, read_as] = load("a.obj", kObj);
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

TEST_F(Obj, ASpiralFaceWithEarsOnlyAtItsEndsIsCoveredOnce) {
  constexpr int kSteps = 2000;
  constexpr float kTurn = 0.1f;
  const auto inner_radius = [](int step) { return 1.0f + 0.03f * static_cast<float>(step); };
  std::string text;
  std::string face = "f";
  for (int corner = 0; corner < 2 * kSteps; ++corner) {
    const int step = std::min(corner, 2 * kSteps - 1 - corner);
    const float radius = inner_radius(step) + (corner < kSteps ? 1.0f : 0.0f);
    const float angle = kTurn * static_cast<float>(step);
    text += "v " + std::to_string(radius * std::cos(angle)) + " " + std::to_string(radius * std::sin(angle)) +
            " 0\n";
    face += " " + std::to_string(corner + 1);
  }
  double expected = 0.0;
  for (int step = 1; step < kSteps; ++step)
    expected += 0.5f * std::sin(kTurn) * (inner_radius(step - 1) + inner_radius(step) + 1.0f);

  const Scene scene = load("a.obj", text + face).scene;
  const Mesh& mesh = mesh_of(scene, 0);
  double area = 0.0;
  for (size_t index = 0; index < mesh.triangles.size(); ++index) area += mesh.triangle(index).area();
  EXPECT_NEAR(area, expected, 1e-4 * expected);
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

/// A roof whose left side is two triangles and whose right side is one quad, in another part.
std::string roof(const std::string& left_group, const std::string& right_group) {
  return "v -1 0 0\nv -1 0 1\nv 0 1 1\nv 0 1 0\nv 1 0 0\nv 1 0 1\ns " + left_group +
         "\nf 4 1 2\nf 4 2 3\ng right\ns " + right_group + "\nf 4 3 6 5\n";
}

TEST_F(Obj, FacesShareNormalsWithinASmoothingGroup) {
  const Scene smooth = load("a.obj", roof("1", "1")).scene;
  EXPECT_THAT(mesh_of(smooth, 0).normals[0], is_near(Vec3(0, 1, 0)));
  EXPECT_THAT(mesh_of(smooth, 1).normals[0], is_near(Vec3(0, 1, 0)));
  EXPECT_THAT(mesh_of(load("a.obj", roof("1", "2")).scene, 0).normals[0], is_near(normalize(Vec3(-1, 1, 0))));
  EXPECT_THAT(mesh_of(load("a.obj", roof("1", "off")).scene, 1).normals, IsEmpty());
}

TEST_F(Obj, ALongFileIsReadInStretchesThatJoinUp) {
  constexpr uint32_t kCount = 30'000;
  std::string text;
  for (uint32_t index = 0; index < kCount; ++index) {
    const std::string vertex = "v " + std::to_string(index);
    text.append(vertex).append(" 0 0\r\n").append(vertex).append(" 1 \\\r\n0\r\n").append(vertex);
    text.append(index == kCount - 1 ? " 0 1 1 0 0" : " 0 1").append("\r\nf -3 \\\r\n-2 \\\r\n-1\r\n");
  }
  const auto [scene, warnings, has_camera, read_as] = load("a.obj", text);
  EXPECT_THAT(warnings, IsEmpty());
  const Mesh& mesh = mesh_of(scene, 0);
  ASSERT_EQ(mesh.triangles.size(), kCount);
  for (uint32_t index = 0; index < kCount; ++index) ASSERT_EQ(mesh.triangle(index).b, Vec3(index, 1, 0));
  EXPECT_EQ(mesh.colors.front(), Vec4(1.0f));
  EXPECT_EQ(mesh.colors.back(), Vec4(1, 0, 0, 1));
  EXPECT_THAT(error_of("a.obj", text + "f 1 2 90001"),
              HasSubstr("line 210001: the face uses vertex '90001'"));
}

TEST_F(Obj, PointsBecomeSpheres) {
  EXPECT_EQ(summarize(load("a.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\np 1 -1").scene).shapes, 2u);
  const LoadedScene bare = load("a.obj", "v 0 0 0 255 0 0\nv 1 0 0");
  EXPECT_THAT(bare.warnings, ElementsAre(HasSubstr("no faces")));
  EXPECT_EQ(point_color(*bare.scene.geometries[0], 0), Vec4(1, 0, 0, 1));
  EXPECT_EQ(point_color(*bare.scene.geometries[0], 1), Vec4(1.0f));
}

class Mtl : public Loading {
 protected:
  MaterialParameters material(const std::string& statements, const std::string& header = "") {
    folder.write("a.mtl", header + "newmtl m\n" + statements);
    const LoadedScene loaded = load("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    EXPECT_THAT(loaded.warnings, IsEmpty());
    scene = loaded.scene;
    return material_of(scene, 0);
  }

  const ByteImage& image_of(const MaterialParameters& parameters, TextureSlot slot) const {
    return std::get<ByteImage>(*scene.textures[parameters.texture(slot).texture].image);
  }

  Scene scene;
};

TEST_F(Mtl, PhysicalFields) {
  const MaterialParameters plain =
      material("Pr 0.25\nPm 0.5\nPs 0.125\nPc 1\nPcr 0.75\naniso 0.5\nanisor 0.75\nillum 5");
  EXPECT_EQ(Vec4(plain.roughness, plain.metallic, plain.sheen_color.x, plain.clearcoat),
            Vec4(0.25f, 0.5f, 0.125f, 1));
  EXPECT_EQ(Vec3(plain.clearcoat_roughness, plain.anisotropy, plain.anisotropy_rotation),
            Vec3(0.75f, 0.5f, -90));

  write_texture("map.png");
  const MaterialParameters mapped =
      material("Pr 0\nmap_pr map.png\nmap_Pm map.png\nmap_Ke map.png\nnorm map.png");
  EXPECT_EQ(Vec3(mapped.roughness, mapped.metallic, mapped.emission_strength), Vec3(1.0f));
  for (const TextureSlot slot : {TextureSlot::Roughness, TextureSlot::Metallic, TextureSlot::Normal}) {
    ASSERT_TRUE(mapped.has_texture(slot));
    EXPECT_FALSE(scene.textures[mapped.texture(slot).texture].sampling.srgb);
  }
}

TEST_F(Mtl, GlassIsTintedByItsFilter) {
  EXPECT_THAT(material("illum 7\nTf 1 0.25 0").base_color, is_near(Vec3(1, 0.5f, 0)));
  EXPECT_THAT(material("illum 7\nTf 0.19 0 0").base_color, is_near(Vec3(0.9f, 1, 1)));
  write_texture("leaf.png");
  EXPECT_EQ(material("illum 9\nmap_d leaf.png").transmission, 0.0f);
}

TEST_F(Mtl, AMapOfExponentsBecomesRoughness) {
  write_texture("gloss.png", {51, 51, 51});
  const MaterialParameters phong = material("Ns 150\nmap_Ns gloss.png");
  EXPECT_NEAR(phong.roughness * srgb_to_linear(image_of(phong, TextureSlot::Roughness).pixels[0].r / 255.0f),
              0.5f, 0.005f);
  const MaterialParameters blender = material("Ns 150\nmap_Ns gloss.png", "# Blender MTL File\n");
  EXPECT_EQ(image_of(blender, TextureSlot::Roughness).pixels[0].r, 51);
}

TEST_F(Mtl, ABumpMapHoldsHeightsOrNormals) {
  ByteImage ridge({200, 2});
  for (uint32_t x = 100; x < 200; ++x) ridge.at(x, 0) = ridge.at(x, 1) = {255, 255, 255};
  write_image(folder.path() / "heights.png", ridge);
  const MaterialParameters bumpy = material("map_Bump -bm 2 heights.png");
  EXPECT_EQ(bumpy.normal_strength, 2.0f);
  // The step is one texel high and is spread over two, so the normal leans left by 1 in 2.
  EXPECT_EQ(image_of(bumpy, TextureSlot::Normal).at(100, 0), (Rgba8{70, 128, 242}));
  EXPECT_EQ(image_of(bumpy, TextureSlot::Normal).at(50, 0), (Rgba8{128, 128, 255}));

  write_texture("normals.png", {150, 128, 250});
  EXPECT_EQ(image_of(material("bump normals.png"), TextureSlot::Normal).pixels[0], (Rgba8{150, 128, 250}));
}

}  // namespace
}  // namespace glimmer
