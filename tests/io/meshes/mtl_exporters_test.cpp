// Materials as each exporter writes them.
#include "obj_square.h"

namespace glimmer {
namespace {

using MtlExporters = ObjSquare;

bool is_opaque_plastic(const MaterialParameters& material) {
  return material.transmission == 0.0f && material.metallic == 0.0f &&
         material.alpha_mode == AlphaMode::Opaque;
}

TEST_F(MtlExporters, MayasIllum4IsNotGlassAndItsTfIsOpacity) {
  const auto maya = [&](const std::string& diffuse, const std::string& filter, const std::string& rest) {
    return material("illum 4\nKd " + diffuse + "\nKa 0.00 0.00 0.00\nTf " + filter + "\n" + rest);
  };
  const MaterialParameters textured = maya("0 0 0", "1 1 1", "map_Kd t.png\nNi 1.00\nKs 0.50 0.50 0.50");
  EXPECT_TRUE(is_opaque_plastic(textured));
  EXPECT_EQ(textured.base_color, Vec3(1.0f));
  for (const std::string ior : {"Ni 1.00", "Ni 1.50"}) {
    const MaterialParameters dark = maya("0.05 0.05 0.05", "1 1 1", ior + "\nKs 0.50 0.50 0.50");
    EXPECT_TRUE(is_opaque_plastic(dark));
    EXPECT_EQ(dark.base_color, Vec3(0.05f));
  }
  EXPECT_TRUE(is_opaque_plastic(material("Kd 0.05\nKs 0.5\nNi 1\nTf 1 1 1\nillum 4")));

  const MaterialParameters window = maya("0.5 0.5 0.5", "0.1 0.1 0.1", "Ni 1.00");
  EXPECT_TRUE(window.thin_walled);
  EXPECT_THAT(window.transmission * window.base_color, is_near(Vec3(0.9f)));
  EXPECT_THAT((1.0f - window.transmission) * window.base_color, is_near(Vec3(0.05f)));
  EXPECT_EQ(maya("0 0 0", "1 1 1", "bump t.png -bm 0.25").normal_strength, 0.25f);
}

TEST_F(MtlExporters, BlendersPrincipledValuesComeBack) {
  const std::string header = "# Blender 4.2.0 MTL File: 'None'\n# www.blender.org\n\n";
  EXPECT_NEAR(material("Ns 250\nillum 2", header).roughness, 0.5f, 1e-5f);
  EXPECT_NEAR(material("Ns 40\nillum 2", header).roughness, 0.8f, 1e-5f);
  EXPECT_NEAR(material("Ns 323.999994", "# Blender MTL File: 'None'\n").roughness, 0.4f, 1e-5f);
  EXPECT_TRUE(is_opaque_plastic(material("Ka 1 1 1\nKd 0.8 0.8 0.8\nKs 0.5 0.5 0.5\nd 1\nillum 2", header)));

  const MaterialParameters gold =
      material("Ns 640\nKa 1 1 1\nKd 1 0.77 0.34\nKs 0.5 0.5 0.5\nillum 3", header);
  EXPECT_EQ(Vec4(gold.base_color, gold.metallic), Vec4(1, 0.77f, 0.34f, 1));
  EXPECT_FLOAT_EQ(material("Ka 0.2 0.2 0.2\nKd 0.05\nKs 0.5\nillum 3", header).metallic, 0.2f);
  const MaterialParameters red = material("Kd 0.8 0.05 0.05\nKs 0.5\nNi 1.5\nd 0.9\nillum 9", header);
  EXPECT_EQ(Vec3(red.base_color.r, red.opacity, red.transmission), Vec3(0.8f, 0.9f, 0));
  EXPECT_EQ(red.alpha_mode, AlphaMode::Blend);
  EXPECT_EQ(material("Kd 1 1 1\nNi 1.45\nillum 2\nPr 0\nPm 0\nTf 1 1 1", header).transmission, 1.0f);

  const MaterialParameters mapped = material("Ka 0.3\nKd 0.8\nillum 3\nmap_Kd t.png\nmap_refl t.png", header);
  EXPECT_EQ(Vec4(mapped.base_color, mapped.metallic), Vec4(1.0f));
  EXPECT_TRUE(mapped.has_texture(TextureSlot::Metallic));
}

TEST_F(MtlExporters, BlendersFormerRendererHasAHardnessAndAMirrorColour) {
  const std::string header = "# Blender MTL File: 'None'\n# Material Count: 1\n";
  const MaterialParameters usual =
      material("Ns 96.078431\nKa 1\nKd 0.64\nKs 0.5\nNi 1\nd 1\nillum 2", header);
  EXPECT_TRUE(is_opaque_plastic(usual));
  EXPECT_NEAR(std::pow(usual.roughness, 4.0f), 2.0f / (50.0f + 2.0f), 1e-5f);
  const MaterialParameters mirror = material("Ns 96.078431\nKa 1 0.5 0\nKd 0.64\nillum 3", header);
  EXPECT_EQ(Vec4(mirror.base_color, mirror.metallic), Vec4(1, 0.5f, 0, 1));
  EXPECT_EQ(material("Ns 96.078431\nNi 1.5\nd 0\nillum 9", header).transmission, 1.0f);
  EXPECT_EQ(material("Ns 96.078431\nNi 1\nd 0.5\nillum 9", header).opacity, 0.5f);
}

TEST_F(MtlExporters, KdMultipliesItsMapUnlessItOnlyStandsInForIt) {
  const auto factor = [&](const std::string& diffuse, const std::string& header = "") {
    return material("Kd " + diffuse + "\nmap_Kd t.png", header).base_color;
  };
  EXPECT_EQ(factor("1 0.5 0"), Vec3(1, 0.5f, 0));
  EXPECT_EQ(factor("0.549020 0.274510 0.196078"), Vec3(1.0f));
  EXPECT_EQ(factor("0.4", "#\n## Alias OBJ Material File\n# Exported from SketchUp, (c) 2000-2012\n"),
            Vec3(1.0f));
  EXPECT_EQ(factor("0.588", "# 3ds Max Wavefront OBJ Exporter v0.97b - (c)2007 guruware\n"), Vec3(1.0f));
}

TEST_F(MtlExporters, DissolveComesBeforeTrWhoseSenseTheFileShows) {
  EXPECT_EQ(material("d 0.25\nTr 0.25").opacity, 0.25f);
  EXPECT_EQ(material("Tr 0.25").opacity, 0.75f);
  EXPECT_EQ(material("Tr 0.25\nnewmtl solid\nTr 1").opacity, 0.25f);
  EXPECT_EQ(material("d 0").opacity, 1.0f);
  EXPECT_EQ(material("Kd 0.8 0 0\nKs 0.5\nd 0.9\nillum 9").transmission, 0.0f);
}

TEST_F(MtlExporters, HandWrittenGlassAndMirrorsStay) {
  EXPECT_TRUE(material("Ka 0.01\nKd 0.01\nKs 0.3\nTf 0.1\nNi 1.5\nillum 4").is_solid());
  EXPECT_TRUE(material("illum 4\nTf 1 1 1\nKd 0\nKs 1\nNi 1.5").is_solid());
  EXPECT_TRUE(material("Kd 0.8\nNi 1.5\nillum 7", "# Blender MTL File: 'None'\n").is_solid());
  EXPECT_EQ(material("Kd 0.01\nKs 0.95\nillum 3").metallic, 1.0f);
}

TEST_F(MtlExporters, AScansVertexColoursGiveWayToItsTexture) {
  const std::string scan = "mtllib a.mtl\nv 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nvt 0 0\nf 1/1 2/1 3/1";
  folder.write("a.mtl", "newmtl scan\nmap_Kd t.png");
  const Scene textured = load("a.obj", scan).scene;
  EXPECT_TRUE(material_of(textured, 0).has_texture(TextureSlot::BaseColor));
  EXPECT_THAT(mesh_of(textured, 0).colors, IsEmpty());
  folder.write("a.mtl", "newmtl scan\nKd 1");
  EXPECT_EQ(mesh_of(load("a.obj", scan).scene, 0).colors.at(0), Vec4(1, 0, 0, 1));
}

TEST_F(MtlExporters, ZbrushsPolypaintColoursTheVerticesBeforeIt) {
  open("#MRGB 00ff0000ff00ff00\n#MRGB ff0000ffffc83c3c\nv 0 0 1\nv 0 0 2\n#MRGB ff000000", "f 1 2 3 4 5 6");
  EXPECT_THAT(mesh_of(loaded.scene, 0).colors,
              ElementsAre(Vec4(1, 0, 0, 1), Vec4(0, 1, 0, 1), Vec4(0, 0, 1, 1),
                          is_near(Vec4(0.57758f, 0.04519f, 0.04519f, 1)), Vec4(1.0f), Vec4(0, 0, 0, 1)));
  EXPECT_EQ(material_of(loaded.scene, 0).base_color, Vec3(1.0f));
}

class MtlAlpha : public ObjSquare {
 protected:
  /// The image's columns have these alphas, from left to right.
  void write_alphas(const std::vector<uint8_t>& alphas) {
    ByteImage image({static_cast<uint32_t>(alphas.size()), 1});
    for (size_t x = 0; x < alphas.size(); ++x) image.pixels[x].a = alphas[x];
    write_image(folder.path() / "t.png", image);
  }
};

TEST_F(MtlAlpha, AColourMapsCutoutIsUsedAndSharesItsTexture) {
  write_alphas({255, 255, 128, 0});
  const MaterialParameters leaf = material("map_Kd t.png");
  EXPECT_EQ(leaf.alpha_mode, AlphaMode::Mask);
  EXPECT_EQ(leaf.texture(TextureSlot::Opacity).channel, 3);
  EXPECT_EQ(loaded.scene.textures.size(), 1u);
}

TEST_F(MtlAlpha, OtherAlphasLeaveTheMaterialOpaque) {
  for (const std::vector<uint8_t>& alphas :
       {std::vector<uint8_t>{255}, {0}, {254, 255}, {0, 40, 90, 130, 200, 255}, {0, 0, 60}}) {
    write_alphas(alphas);
    const MaterialParameters solid = material("map_Kd t.png");
    EXPECT_EQ(solid.alpha_mode, AlphaMode::Opaque) << testing::PrintToString(alphas);
    EXPECT_FALSE(solid.has_texture(TextureSlot::Opacity));
  }
  write_alphas({255, 0});
  EXPECT_EQ(material("map_Kd -s 0.5 1 t.png").alpha_mode,
            AlphaMode::Opaque);  // No face shows the clear half.
}

TEST_F(MtlAlpha, AMapOfShadesBlends) {
  write_alphas({80, 100});
  EXPECT_EQ(material("map_d t.png").alpha_mode, AlphaMode::Blend);
}

}  // namespace
}  // namespace glimmer
