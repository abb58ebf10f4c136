#include "glb_bytes.h"

namespace glimmer {
namespace {

constexpr std::string_view kJson = R"({"asset": {"version": "2.0"}, "scene": 1,
"scenes": [{"nodes": []}, {"nodes": [0]}],
"nodes": [{"translation": [1, 0, 0], "rotation": [0, 0, 0.70710678, 0.70710678], "children": [1, 2, 3]},
  {"name": "big", "mesh": 0, "scale": [2, 2, 2]}, {"mesh": 0}, {"camera": 0, "translation": [0, 0, 9]}],
"cameras": [{"type": "perspective", "perspective": {"yfov": 0.5235988, "znear": 0.1}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_1": 1}, "mode": 5, "material": 0},
  {"attributes": {"POSITION": 2}, "indices": 3, "mode": 6}]}],
"materials": [{"alphaMode": "MASK", "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
  "pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}, "baseColorTexture": {"index": 0,
    "texCoord": 1, "extensions": {"KHR_texture_transform": {"offset": [0, 1], "rotation": 1.5707963}}}},
  "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_ior": {"ior": 2},
    "KHR_materials_transmission": {"transmissionFactor": 1}}}],
"textures": [{"source": 0, "sampler": 0}], "images": [{"uri": "a%20b+c.png"}],
"samplers": [{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
  {"bufferView": 0, "byteOffset": 12, "componentType": 5122, "normalized": true, "count": 4, "type": "VEC2"},
  {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "sparse": {"count": 1,
    "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}}},
  {"bufferView": 1, "componentType": 5121, "count": 4, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 64, "byteStride": 16},
  {"buffer": 0, "byteOffset": 64, "byteLength": 4}, {"buffer": 0, "byteOffset": 68, "byteLength": 12}],
"buffers": [{"uri": "a+b.bin", "byteLength": 80}]})";

/// Four interleaved vertices, four byte-sized indices, and one position that replaces the last.
std::string buffer() {
  std::string bytes;
  for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
    bytes += bytes_of(corner.x, corner.y, 0.0f, int16_t{32767}, int16_t{-32768});
  }
  return bytes + bytes_of('\3', '\2', '\0', '\1', 7.0f, 8.0f, 9.0f);
}

std::string glb() { return glb_bytes(replaced(kJson, R"("uri": "a+b.bin",)", ""), buffer()); }

class Gltf : public Loading {
 protected:
  void SetUp() override {
    folder.write("a+b.bin", buffer());
    write_texture("a b+c.png");
  }

  std::string error_with(std::string_view from, std::string_view to) {
    return error_of("a.gltf", replaced(kJson, from, to));
  }
};

TEST_F(Gltf, HierarchyAndCamera) {
  const Scene scene = load("a.gltf", kJson).scene;
  ASSERT_EQ(scene.nodes.size(), 8u);
  EXPECT_EQ(scene.nodes[1].name, "big");
  EXPECT_EQ(scene.nodes[2].parent, 1u);
  EXPECT_EQ(scene.geometries.size(), 2u);
  EXPECT_THAT(transform_point(world_transforms(scene)[2], Vec3(1, 0, 0)), is_near(Vec3(1, 2, 0)));
  EXPECT_THAT(scene.camera.eye, is_near(Vec3(1, 0, 9)));
  EXPECT_THAT(camera_axes(scene.camera).right, is_near(Vec3(0, 1, 0)));
  EXPECT_NEAR(scene.camera.fov, 30.0f, 1e-4f);
}

TEST_F(Gltf, AccessorsInBothContainers) {
  for (const Scene& scene :
       {load("a.gltf", "\xEF\xBB\xBF" + std::string(kJson)).scene, load("a.glb", glb()).scene}) {
    EXPECT_THAT(mesh_of(scene, 2).triangles, ElementsAre(UVec3(0, 1, 2), UVec3(1, 3, 2)));
    EXPECT_EQ(mesh_of(scene, 2).positions[3], Vec3(1, 1, 0));
    EXPECT_EQ(mesh_of(scene, 2).uvs[1][3], Vec2(1, -1));
    EXPECT_THAT(mesh_of(scene, 3).triangles, ElementsAre(UVec3(3, 2, 0), UVec3(3, 0, 1)));
    EXPECT_EQ(mesh_of(scene, 3).positions[3], Vec3(7, 8, 9));
  }
}

TEST_F(Gltf, Material) {
  const Scene scene = load("a.gltf", kJson).scene;
  const MaterialParameters& material = material_of(scene, 2);
  EXPECT_EQ(material.emission(), Vec3(4, 2, 0));
  EXPECT_EQ(material.ior, 2.0f);
  EXPECT_TRUE(material.thin_walled && material.emits_both_sides);
  EXPECT_EQ(material.texture(TextureSlot::Roughness).channel, 1);
  EXPECT_EQ(material.texture(TextureSlot::Metallic).channel, 2);
  EXPECT_EQ(material.texture(TextureSlot::Opacity).channel, 3);
  EXPECT_EQ(material.texture(TextureSlot::BaseColor).uv_set, 1);
  EXPECT_THAT(material.texture(TextureSlot::BaseColor).uv_transform * Vec3(1, 0, 1), is_near(Vec2(0, 0)));
  ASSERT_EQ(scene.textures.size(), 2u);
  EXPECT_EQ(scene.textures[0].sampling, (Sampling{true, false, Wrap::Clamp, Wrap::Mirror}));
  EXPECT_FALSE(scene.textures[1].sampling.srgb);
  EXPECT_EQ(scene.textures[0].image, scene.textures[1].image);
}

constexpr std::string_view kLayers = R"("KHR_materials_unlit": {},
"KHR_materials_anisotropy": {"anisotropyStrength": 0.5, "anisotropyRotation": 4.712389},
"KHR_materials_clearcoat": {"clearcoatFactor": 0.25, "clearcoatRoughnessTexture": {"index": 0, "texCoord": 1},
  "clearcoatNormalTexture": {"index": 0, "scale": 2,
    "extensions": {"KHR_texture_transform": {"scale": [3, 4]}}}},
"KHR_materials_diffuse_transmission": {"diffuseTransmissionTexture": {"index": 0}},
"KHR_materials_dispersion": {"dispersion": 2},
"KHR_materials_iridescence": {"iridescenceThicknessMinimum": 50, "iridescenceThicknessTexture": {"index": 0}},
"KHR_materials_sheen": {"sheenColorFactor": [1, 0, 0.5], "sheenColorTexture": {"index": 0}},
"KHR_materials_specular": {"specularColorFactor": [10, 1, 0], "specularTexture": {"index": 0}},
"KHR_materials_volume": {"thicknessFactor": 1, "attenuationColor": [0.5, 1, 1], "attenuationDistance": 3},
"KHR_materials_ior")";

TEST_F(Gltf, MaterialExtensions) {
  const std::string json = replaced(kJson, R"("KHR_materials_ior")", kLayers);
  const Scene scene = load("a.gltf", json).scene;
  const MaterialParameters& material = material_of(scene, 2);
  EXPECT_TRUE(material.unlit && material.is_solid());
  EXPECT_NEAR(material.anisotropy_rotation, -90.0f, 1e-3f);
  EXPECT_EQ(Vec3(material.anisotropy, material.clearcoat, material.dispersion), Vec3(0.5f, 0.25f, 2.0f));
  EXPECT_EQ(Vec2(material.film_thickness_low, material.film_thickness), Vec2(50, 400));
  EXPECT_EQ(Vec4(material.sheen_color, material.sheen_roughness), Vec4(1.0f, 0.0f, 0.5f, 0.0f));
  EXPECT_EQ(Vec4(material.attenuation_color, material.attenuation_distance), Vec4(0.5f, 1.0f, 1.0f, 3.0f));
  EXPECT_EQ(material.specular_color, Vec3(10, 1, 0));
  EXPECT_EQ(material.clearcoat_normal_strength, 2.0f);
  EXPECT_FALSE(material_of(load("a.gltf", replaced(json, "attenuationDistance", "x")).scene, 2).absorbs());

  const auto is_srgb = [&](TextureSlot slot) {
    return scene.textures[material.texture(slot).texture].sampling.srgb;
  };
  EXPECT_TRUE(is_srgb(TextureSlot::SheenColor));
  EXPECT_FALSE(is_srgb(TextureSlot::ClearcoatNormal) || is_srgb(TextureSlot::FilmThickness));
  EXPECT_EQ(material.texture(TextureSlot::Specular).channel, 3);
  EXPECT_EQ(material.texture(TextureSlot::DiffuseTransmission).channel, 3);
  EXPECT_EQ(material.texture(TextureSlot::FilmThickness).channel, 1);
  EXPECT_EQ(material.texture(TextureSlot::ClearcoatRoughness).channel, 1);
  EXPECT_EQ(material.texture(TextureSlot::ClearcoatRoughness).uv_set, 1);
  EXPECT_EQ(material.texture(TextureSlot::ClearcoatNormal).uv_transform * Vec3(1.0f), Vec2(3, 4));
}

TEST_F(Gltf, WhatCannotBeShownIsNamed) {
  const std::string json = replaced(replaced(kJson, "\"scene\"", R"("extensionsUsed": ["X_y"], "scene")"),
                                    "\"mode\": 6", "\"mode\": 1");
  EXPECT_THAT(load("a.gltf", replaced(json, "a%20", "gone")).warnings,
              ElementsAre(HasSubstr("X_y"), HasSubstr("default scene"), HasSubstr("goneb+c.png")));
}

TEST_F(Gltf, ErrorsNameThePlace) {
  EXPECT_THAT(error_with("[1, 2, 3]", "[1, 0]"),
              HasSubstr("nodes[0]: it has two parents, or is its own ancestor"));
  EXPECT_THAT(error_with("[1, 2, 3]", "[1, 1]"), HasSubstr("nodes[1]: it has two parents"));
  EXPECT_THAT(error_with(R"({"mesh": 0})", R"({"mesh": "0"})"),
              HasSubstr("nodes[2].mesh: it must be a whole"));
  EXPECT_THAT(error_with(R"("count": 4,)", ""), HasSubstr("accessors[0].count: it is missing"));
  EXPECT_THAT(error_with(R"("byteLength": 80)", R"("byteLength": 84)"),
              HasSubstr("buffers[0]: it is truncated"));
  EXPECT_THAT(error_with("\"material\": 0", "\"material\": 1"), HasSubstr("materials[1]"));
  EXPECT_THAT(error_with("\"count\": 4", "\"count\": 1152921504606846977"),
              HasSubstr("accessors[0]: it reaches past"));
  EXPECT_THAT(error_with("\"byteOffset\": 68", "\"byteOffset\": 72"), HasSubstr("bufferViews[2]"));
  EXPECT_THAT(error_with("a+b.bin", "gone.bin"), HasSubstr("gone.bin: No such file"));
  EXPECT_THAT(error_of("a.gltf", std::string(100'000, '[')), HasSubstr("nests"));
  EXPECT_THAT(error_of("a.glb", glb().substr(0, glb().size() - 1)), HasSubstr("truncated"));
}

TEST_F(Gltf, SurvivesDamage) { expect_to_survive_damage("a.glb", glb()); }

}  // namespace
}  // namespace glimmer
