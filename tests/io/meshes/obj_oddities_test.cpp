// Odd lines, names and references in OBJ and MTL files.
#include "glimmer/io/image/texels.h"
#include "obj_square.h"

namespace glimmer {
namespace {

using namespace std::string_literals;
using ObjOddities = ObjSquare;

TEST_F(ObjOddities, AnOddLineCostsOnlyItself) {
  for (const std::string& line : {"Ni"s, "Kd 1 0,5 0"s, "Kd nan"s, "Ns 1e99"s, "Kd spectral a.rfl"s,
                                  "map_Kd -s"s, "map_Kd"s, "glitter 3"s, "\0\xFF"s}) {
    folder.write(
        "a.mtl",
        std::string("newmtl m\nKd 0 1 0 # green\n").append(line).append("\nd -halo 0.5\n").append(line));
    const MaterialParameters parameters = open("mtllib a.mtl\nusemtl m");
    EXPECT_EQ(Vec4(parameters.base_color, parameters.opacity), Vec4(0, 1, 0, 0.5f)) << line;
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("a.mtl: line 3"))) << line;
  }
  folder.write("a.mtl", "\xFF\xFEn\0e\0w\0"s);
  open("mtllib a.mtl\nusemtl m");
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("UTF-8")));
}

TEST_F(ObjOddities, ANameMayHaveACommentOrANumberSign) {
  folder.write("a.mtl", "newmtl lid # red\nKd 0.1\nnewmtl Material\nKd 0.2\nnewmtl Material #25\nKd 0.3\n");
  const auto grey = [&](const std::string& name) {
    return open("mtllib a.mtl # looks\nusemtl " + name).base_color.r;
  };
  EXPECT_EQ(grey("lid"), 0.1f);
  EXPECT_EQ(grey("lid # the top"), 0.1f);
  EXPECT_EQ(loaded.scene.materials[0].name, "lid");
  EXPECT_EQ(grey("Material #25"), 0.3f);
  EXPECT_EQ(grey("Material #26"), 0.7f);
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("not defined")));
}

TEST_F(ObjOddities, ALibraryIsFoundInQuotesInAListOrUnderTheModelsName) {
  folder.write("my scan.mtl", "newmtl m\nKd 0.1");
  folder.write("other.mtl", "");
  for (const std::string line : {R"("my scan.mtl")", "other.mtl my scan.mtl", R"("other.mtl" "my scan.mtl")",
                                 R"(C:\scans\my scan.mtl)"}) {
    EXPECT_EQ(open("mtllib " + line + "\nusemtl m").base_color.r, 0.1f) << line;
    EXPECT_THAT(loaded.warnings, IsEmpty());
  }
  folder.write("a.mtl", "newmtl m\nKd 0.2");
  EXPECT_EQ(open("mtllib untitled.mtl\nusemtl m").base_color.r, 0.2f);
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("'untitled.mtl', so a.mtl is used")));
  EXPECT_EQ(open("usemtl m").base_color.r, 0.2f);
}

TEST_F(ObjOddities, AnImageIsLookedForBesideItsLibraryAndThenAroundTheModel) {
  write_texture("looks/t.png", {1, 1, 1});
  write_texture("tex/u.png", {2, 2, 2});
  for (const auto& [name, level] : {std::pair{"t.png", 1}, {R"(C:\me\t.png)", 1}, {"u.png", 2}}) {
    folder.write("looks/a.mtl", "newmtl m\nmap_Kd "s + name);
    open("mtllib looks\\a.mtl\nusemtl m");
    ASSERT_EQ(loaded.scene.textures.size(), 1u) << name;
    EXPECT_EQ(std::get<ByteImage>(*loaded.scene.textures[0].image).pixels[0].r, level);
  }
}

TEST_F(ObjOddities, MapsTakeEveryOption) {
  write_texture("2 - old #1.png", {51, 102, 153});
  const auto binding = [&](const std::string& line) {
    return material("map_Pr " + line).texture(TextureSlot::Roughness);
  };
  const TextureBinding all = binding(
      "-blendu on -blendv off -boost 2 -cc off -t 0 0 0 -texres 512 -type sphere -clamp on -imfchan g -o 0.5 "
      "-s 2 4 1 -mm 0 1 2 - old #1.png # a comment");
  EXPECT_EQ(all.channel, 1);
  EXPECT_EQ(all.uv_transform * Vec3(1, 0, 1), Vec2(2.5f, -3));
  EXPECT_EQ(loaded.scene.textures[all.texture].sampling.wrap_u, Wrap::Clamp);

  const uint32_t index = binding(R"("2 - old #1.png" -mm 0.5 2)").texture;
  const Texture& remapped = loaded.scene.textures[index];
  EXPECT_NEAR(image_value(*remapped.image, remapped.sampling, Vec2(0.5f)).r, 0.5f + 2.0f * 0.2f, 0.005f);
}

TEST_F(ObjOddities, FacesDoWithoutWhatTheFileLacks) {
  loaded = load("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2\nf 1/1/1 2/2/1 3/0/-1\n");
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("three corners"), HasSubstr("texture coordinates"),
                                           HasSubstr("normals")));
  EXPECT_EQ(mesh_of(loaded.scene, 0).triangles.size(), 1u);
  EXPECT_THAT(mesh_of(loaded.scene, 0).uvs[0], IsEmpty());
  EXPECT_THAT(mesh_of(loaded.scene, 0).normals, IsEmpty());
  EXPECT_THAT(error_of("a.obj", "v 0 0 0\nv 1 0 0\nf 1 2"), HasSubstr("line 3: a face needs three corners"));

  open("vn -1.#IND00 -1.#IND00 1.#QNAN0\nf 1/5 2/5 3/5\nvt 0.25 0\ng bare", "f 1 3 4");
  EXPECT_THAT(loaded.warnings, IsEmpty());
  EXPECT_EQ(mesh_of(loaded.scene, 0).uvs[0].at(0), Vec2(0.25f, 1));
  EXPECT_THAT(mesh_of(loaded.scene, 1).uvs[0], IsEmpty());
}

TEST_F(ObjOddities, ASmoothPartWithANormalMapGetsTangents) {
  folder.write("a.mtl", "newmtl m\nnorm t.png\nnewmtl plain");
  open("mtllib a.mtl\ns 1\nusemtl plain");
  EXPECT_THAT(mesh_of(loaded.scene, 0).tangents, IsEmpty());
  open("mtllib a.mtl\ns 1\nusemtl m");
  EXPECT_EQ(mesh_of(loaded.scene, 0).tangents, std::vector(4, Vec4(1, 0, 0, 1)));
}

}  // namespace
}  // namespace glimmer
