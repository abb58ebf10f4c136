#include "support/loading.h"

namespace glimmer {
namespace {

constexpr std::string_view kScene = R"(LookAt 0 2 5  0 0 0  0 1 0
Camera "perspective" "float fov" 90 "float lensradius" 0.25 "float focaldistance" [3]
Film "rgb" "integer xresolution" 100 "integer yresolution" 200
Sampler "sobol" "integer pixelsamples" 7 # a comment
Integrator "path" "integer maxdepth" 3
WorldBegin
LightSource "infinite" "rgb L" [1 2 3] "float scale" 2
AttributeBegin
  AreaLightSource "diffuse" "rgb L" [4 2 1] "bool twosided" true
  Translate 1 0 0 Scale 2 2 2
  Shape "trianglemesh" "point3 P" [0 0 0 1 0 0 0 1 0] "integer indices" [0 1 2]
    "normal N" [0 0 -1 0 0 -1 0 0 -1] "point2 uv" [0 0 1 0 0 1]
AttributeEnd
ObjectBegin "a ball"
  ReverseOrientation
  Shape "sphere" "float radius" 0.5
ObjectEnd
ObjectInstance "a ball"
Translate 0 0 -3
ObjectInstance "a ball"
)";

class Pbrt : public Loading {
 protected:
  MaterialParameters material(const std::string& statements) {
    return material_of(load("a.pbrt", "WorldBegin " + statements + " Shape \"sphere\"").scene, 0);
  }
};

TEST_F(Pbrt, Options) {
  const auto [scene, warnings, has_camera, read_as] = load("a.pbrt", kScene);
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_EQ(scene.output, (OutputSettings{{100, 200}, 7}));
  EXPECT_EQ(scene.paths.max_depth, 3u);
  EXPECT_EQ(scene.paths.filter, (PixelFilter{FilterKind::Gaussian, 1.5f, 0.5f}));
  EXPECT_EQ(scene.environment.color, Vec3(2, 4, 6));
  EXPECT_TRUE(has_camera);
  EXPECT_THAT(scene.camera.eye, is_near(Vec3(0, 2, 5)));
  EXPECT_EQ(scene.camera.up, Vec3(0, 1, 0));
  EXPECT_NEAR(scene.camera.fov, 126.87f, 0.01f);
  EXPECT_EQ(scene.camera.aperture, 0.5f);
  EXPECT_EQ(scene.camera.focus_distance, 3.0f);
}

TEST_F(Pbrt, TheCameraIsLeftHandedUnlessTheFileMirrorsIt) {
  EXPECT_THAT(camera_axes(load("a.pbrt", kScene).scene.camera).right, is_near(Vec3(-1, 0, 0)));
  EXPECT_FALSE(load("a.pbrt", std::string("Scale -1 1 1 ").append(kScene)).scene.camera.mirrored);
}

TEST_F(Pbrt, TheWindowAndTheSensor) {
  const std::string rest = R"("float screenwindow" [0 4 -1 1] "float shutterclose" 2
    Film "rgb" "integer xresolution" 200 "integer yresolution" 100 "float iso" 400
    WorldBegin Shape "sphere")";
  const auto [scene, warnings, has_camera, read_as] =
      load("a.pbrt", R"(Camera "perspective" "float fov" 60 )" + rest);
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_NEAR(scene.camera.fov, 60.0f, 1e-3f);
  EXPECT_EQ(scene.camera.shift, Vec2(1, 0));
  EXPECT_EQ(scene.display.exposure, 3.0f);

  const Camera flat = load("a.pbrt", R"(Scale 0.1 0.1 0.1 Camera "orthographic" )" + rest).scene.camera;
  EXPECT_TRUE(flat.orthographic);
  EXPECT_NEAR(2.0f * distance(flat.eye, flat.target) * std::tan(glm::radians(0.5f * flat.fov)), 20.0f, 1e-3f);
}

TEST_F(Pbrt, ShapesAndInstances) {
  const Scene scene = load("a.pbrt", kScene).scene;
  ASSERT_EQ(scene.nodes.size(), 5u);
  EXPECT_EQ(transform_point(scene.nodes[0].transform, Vec3(1, 0, 0)), Vec3(3, 0, 0));
  EXPECT_EQ(mesh_of(scene, 0).triangle(0).scaled_normal(), Vec3(0, 0, -1));
  EXPECT_EQ(mesh_of(scene, 0).uvs[0][0], Vec2(0, 1));
  EXPECT_EQ(material_of(scene, 0).emission(), Vec3(4, 2, 1));
  EXPECT_TRUE(material_of(scene, 0).emits_both_sides);
  EXPECT_EQ(material_of(scene, 2), lambert(Vec3(0.5f)));
  EXPECT_EQ(scene.nodes[2].geometry, scene.nodes[4].geometry);
  EXPECT_EQ(world_transforms(scene)[4].translation, Vec3(0, 0, -3));
  EXPECT_EQ(scene.geometries[1]->as<ShapeSet>()->at(0), make_shape(Sphere{.radius = -0.5f}));
}

TEST_F(Pbrt, Materials) {
  EXPECT_EQ(material(R"(Material "conductor" "rgb eta" [1 3 1] "rgb k" [2 0 0] "float roughness" 0.0625)"),
            conductor({1, 3, 1}, {2, 0, 0}, 0.5f));
  EXPECT_EQ(material(R"(Material "conductor" "rgb reflectance" [1 0 1])"), metal({1, 0, 1}, 0.0f));
  EXPECT_EQ(material(R"(Material "coatedconductor" "float interface.roughness" 0.0625)").clearcoat_roughness,
            0.5f);
  MaterialParameters brushed = glass(2.0f, 0.5f);
  brushed.anisotropy = 0.5f;
  brushed.anisotropy_rotation = 90.0f;
  brushed.nests = false;
  EXPECT_EQ(material(R"(Material "dielectric" "float eta" 2 "bool remaproughness" false
                        "float uroughness" 0.25 "float vroughness" 0.4375)"),
            brushed);
  EXPECT_TRUE(
      material(R"(NamedMaterial "m" MakeNamedMaterial "m" "string type" "thindielectric")").thin_walled);
  const MaterialParameters leaf =
      material(R"(Material "diffusetransmission" "rgb transmittance" [0 0.5 0.1])");
  EXPECT_THAT(leaf.base_color * (1.0f - leaf.diffuse_transmission), is_near(Vec3(0.25f)));
  EXPECT_THAT(leaf.diffuse_transmission_color * leaf.diffuse_transmission, is_near(Vec3(0.0f, 0.5f, 0.1f)));
  EXPECT_THAT(material(R"(Material "coateddiffuse" "rgb reflectance" [0 1 1])").base_color,
              is_near(Vec3(0, 1, 1)));

  write_texture("maps/wood.png");
  const MaterialParameters wood =
      material(R"(Texture "t" "spectrum" "imagemap" "string filename" "Maps\wood.png"
      "float scale" 0.25 Material "diffuse" "texture reflectance" "t")");
  EXPECT_EQ(wood.base_color, Vec3(0.25f));
  EXPECT_EQ(wood.texture(TextureSlot::BaseColor).texture, 0u);
}

TEST_F(Pbrt, WhatIsSkippedIsNamedOnce) {
  const LoadedScene loaded =
      load("a.pbrt", R"(WorldBegin Shape "cone" Shape "cone" Shape "sphere" "float spin" 0)");
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("cone"), HasSubstr("spin")));
  EXPECT_EQ(loaded.scene.environment.kind, EnvironmentKind::None);
}

TEST_F(Pbrt, IncludeSharesStateAndImportDoesNot) {
  folder.write("move.pbrt", "Translate 1 0 0");
  const Scene scene =
      load("a.pbrt", R"(WorldBegin Include "move.pbrt" Import "move.pbrt" Shape "sphere")").scene;
  EXPECT_EQ(scene.nodes[0].transform.translation, Vec3(1, 0, 0));
  folder.write("b.pbrt", "\nInclude \"a.pbrt\"");
  EXPECT_THAT(error_of("a.pbrt", R"(Include "b.pbrt")"),
              HasSubstr("b.pbrt: line 2: Include: 'a.pbrt' includes itself"));
}

TEST_F(Pbrt, WhatIsIncludedAgainIsLimited) {
  folder.write("mebibyte.pbrt", std::string(1 << 20, '#'));
  std::string text = "WorldBegin Shape \"sphere\"\n";
  for (int count = 0; count < 33; ++count) text += "Include \"mebibyte.pbrt\"\n";
  EXPECT_EQ(error_of("a.pbrt", text), "no error");
  EXPECT_THAT(error_of("a.pbrt", text + R"(Include "./mebibyte.pbrt")"),
              HasSubstr("line 35: Include: files that are included again add over 32 MiB"));
}

TEST_F(Pbrt, AMissingFileIsReportedAtItsStatement) {
  EXPECT_THAT(error_of("a.pbrt", "WorldBegin\nInclude \"gone.pbrt\""),
              testing::ContainsRegex("a.pbrt: line 2: Include: .*gone.pbrt: No such file"));
  EXPECT_THAT(error_of("a.pbrt",
                       "WorldBegin\n"
                       R"(Shape "plymesh" "string filename" "gone.ply")"),
              testing::ContainsRegex("a.pbrt: line 2: Shape: .*gone.ply: No such file"));
}

TEST_F(Pbrt, ErrorsNameTheLine) {
  EXPECT_THAT(error_of("a.pbrt", replaced(kScene, "[0 1 2]", "[0 1 3]")),
              HasSubstr("line 11: Shape: it uses point 3"));
  EXPECT_THAT(error_of("a.pbrt", replaced(kScene, "0.25", "0,25")),
              HasSubstr("line 2: expected a finite number"));
  EXPECT_THAT(error_of("a.pbrt", kScene.substr(0, kScene.find("AttributeEnd"))), HasSubstr("line 8"));
  EXPECT_THAT(error_of("a.pbrt", R"(WorldBegin NamedMaterial "m")"), HasSubstr("'m' is never defined"));
}

TEST_F(Pbrt, SurvivesDamage) { expect_to_survive_damage("a.pbrt", kScene); }

}  // namespace
}  // namespace glimmer
