// Spectra, textures, materials and infinite lights. Where direction matters, the scene is rendered.
#include "glimmer/io/image/read_image.h"
#include "support/loading.h"
#include "support/scenes.h"

namespace glimmer::test {
namespace {

/// The unit square, with uv equal to x and y. It follows a material.
constexpr std::string_view kSquare = R"( Shape "bilinearmesh" "point3 P" [0 0 0  1 0 0  0 1 0  1 1 0])";

class PbrtLook : public Loading {
 protected:
  Scene world(const std::string& statements) {
    return load("a.pbrt", "WorldBegin " + statements + std::string(kSquare)).scene;
  }
  MaterialParameters material(const std::string& statements) { return material_of(world(statements), 0); }
  Vec3 light_color(const std::string& radiance) {
    return world(R"(LightSource "infinite" )" + radiance).environment.color;
  }

  static Vec3 seen(Scene scene, Vec3 eye, Vec3 target) {
    scene.camera = {.eye = eye, .target = target, .fov = 0.1f};
    scene.output = {{4, 4}, 16};
    scene.paths.max_depth = 1;
    return mean_color(render(Device::cpu(), scene));
  }

  /// What the square shows at a point, under light from `light` that makes white 1 where it falls head on.
  Vec3 lit(const std::string& statements, Vec2 point, const std::string& light = "0 0 1") {
    const std::string sun =
        R"(LightSource "distant" "float scale" 3.14159265 "point3 to" [0 0 0] "point3 from" [)";
    return seen(world(sun + light + "] " + statements), {point, 1.0f}, {point, 0.0f});
  }
};

MATCHER_P2(is_within, tolerance, expected, "") { return distance(arg, expected) < tolerance; }

TEST_F(PbrtLook, LightsOfAnySpectrumHaveUnitLuminance) {
  const Vec3 incandescent(1.845f, 0.826f, 0.233f);  // CIE illuminant A, which is a black body at 2856 K.
  EXPECT_THAT(light_color(R"("blackbody L" 2856)"), is_within(0.03f, incandescent));
  EXPECT_THAT(light_color(R"("spectrum L" "stdillum-A")"), is_within(0.005f, incandescent));
  EXPECT_THAT(light_color(R"("spectrum L" "stdillum-D65")"), is_within(0.005f, Vec3(1.0f)));
  EXPECT_THAT(light_color(R"("spectrum L" [300 7 900 7])"), is_within(0.01f, Vec3(1.205f, 0.948f, 0.909f)));
  EXPECT_THAT(light_color(R"("float illuminance" 3.14159265)"), is_near(Vec3(1.0f)));
}

TEST_F(PbrtLook, SpectraOfMaterials) {
  EXPECT_THAT(material(R"(Material "diffuse" "spectrum reflectance" [400 0.5 700 0.5])").base_color,
              is_near(Vec3(0.5f)));
  const Vec3 red = material(R"(Material "diffuse" "spectrum reflectance" [590 0 610 0.8])").base_color;
  EXPECT_GT(red.x, 0.5f);
  EXPECT_LT(red.y + red.z, 0.05f);

  folder.write("spds/k.spd", "# nm k\n400 4\n700 7\n");
  const MaterialParameters metal =
      material(R"(Material "conductor" "spectrum eta" "metal-Au-eta" "spectrum k" "spds/k.spd")");
  EXPECT_THAT(metal.conductor_eta, is_near(Vec3(0.143f, 0.375f, 1.442f)));
  EXPECT_THAT(metal.conductor_k, is_near(Vec3(6.1f, 5.45f, 4.6f)));
  const MaterialParameters crown = material(R"(Material "dielectric" "spectrum eta" "glass-BK7")");
  EXPECT_THAT(Vec2(crown.ior, crown.dispersion), is_near(Vec2(1.5168f, 20.0f / 64.17f)));
}

TEST_F(PbrtLook, CheckerboardsMixesAndScales) {
  const std::string checks = R"(Texture "c" "spectrum" "checkerboard" "float uscale" 4 "float vscale" 2
    "rgb tex1" [1 0 0] "rgb tex2" [0 0 1] )";
  const std::string diffuse = R"( Material "diffuse" "texture reflectance" )";
  EXPECT_THAT(lit(checks + diffuse + R"("c")", {0.1f, 0.1f}), is_within(0.01f, Vec3(1, 0, 0)));
  EXPECT_THAT(lit(checks + diffuse + R"("c")", {0.3f, 0.1f}), is_within(0.01f, Vec3(0, 0, 1)));
  EXPECT_THAT(lit(checks + diffuse + R"("c")", {0.3f, 0.6f}), is_within(0.01f, Vec3(1, 0, 0)));

  write_texture("dim.png", {0, 51, 102});
  const std::string mixed = checks + R"(
    Texture "g" "float" "imagemap" "string filename" "dim.png" "string encoding" "linear" "bool invert" true
    Texture "m" "spectrum" "mix" "rgb tex1" [0 1 0] "texture tex2" "c" "texture amount" "g"
    Texture "s" "spectrum" "scale" "texture tex" "m" "float scale" 0.5)" +
                            diffuse + R"("s")";
  EXPECT_THAT(lit(mixed, {0.3f, 0.1f}), is_within(0.01f, Vec3(0, 0.1f, 0.4f)));
  EXPECT_THAT(lit(mixed, {0.3f, 0.6f}), is_within(0.01f, Vec3(0.4f, 0.1f, 0)));
}

TEST_F(PbrtLook, ATextureActsAsTheSameConstantDoes) {
  write_texture("grey.png", {128, 128, 128});
  const std::string textured = R"(Texture "t" "spectrum" "imagemap" "string filename" "grey.png"
    Texture "t" "float" "imagemap" "string filename" "grey.png" "float scale" 0.1
    Material "coateddiffuse" "texture reflectance" "t" "texture roughness" "t")";
  const Vec3 constant = lit(R"(Material "coateddiffuse" "rgb reflectance" [0.21586 0.21586 0.21586]
    "float roughness" 0.021586)",
                            Vec2(0.5f));
  EXPECT_THAT(lit(textured, Vec2(0.5f)), is_within(0.02f * length(constant), constant));
}

TEST_F(PbrtLook, DisplacementShadesAsTheSlopeThatItDescribes) {
  FloatImage ramp({16, 16});
  for (uint32_t y = 0; y < 16; ++y) {
    for (uint32_t x = 0; x < 16; ++x) ramp.at(x, y) = {Vec3((0.6f * x + 0.4f * (15.0f - y)) / 16.0f), 1.0f};
  }
  write_image(folder.path() / "ramp.exr", ramp);
  const std::string slope =
      R"(Texture "h" "float" "imagemap" "string filename" "ramp.exr" "string wrap" "clamp"
    Material "diffuse" "rgb reflectance" [1 1 1] "texture displacement" "h" Scale 2 2 2)";
  const Vec3 normal = normalize(Vec3(-0.3f, -0.2f, 1.0f));
  EXPECT_NEAR(lit(slope, Vec2(1.0f), "1 0 1").x, dot(normal, normalize(Vec3(1, 0, 1))), 0.01f);
  EXPECT_NEAR(lit(slope, Vec2(1.0f), "0 -1 1").x, dot(normal, normalize(Vec3(0, -1, 1))), 0.01f);
}

TEST_F(PbrtLook, MixedMaterials) {
  const std::string parts = R"(MakeNamedMaterial "red" "string type" "diffuse" "rgb reflectance" [1 0 0]
    MakeNamedMaterial "blue" "string type" "diffuse" "rgb reflectance" [0 0 1]
    MakeNamedMaterial "hole" "string type" "interface"
    Material "mix" "float amount" 0.25 "string materials" )";
  EXPECT_EQ(material(parts + R"(["red" "blue"])"), lambert({0.75f, 0, 0.25f}));
  const MaterialParameters gauze = material(parts + R"(["hole" "blue"])");
  EXPECT_EQ(Vec4(gauze.base_color, gauze.opacity), Vec4(0, 0, 1, 0.25f));
  EXPECT_THAT(
      error_of("a.pbrt", R"(WorldBegin MakeNamedMaterial "m" "string type" "mix" "string materials" ["m" "m"]
    NamedMaterial "m" Shape "sphere")"),
      HasSubstr("part of itself"));
}

TEST_F(PbrtLook, ApproximatedMaterialsKeepTheirHue) {
  for (const std::string kind :
       {R"("subsurface" "string name" "Skin1")", R"("hair" "float eumelanin" 0.5)"}) {
    const Vec3 color = material("Material " + kind).base_color;
    EXPECT_TRUE(color.x < 1.0f && color.x > color.y && color.y > color.z && color.z > 0.0f) << kind;
  }
}

TEST_F(PbrtLook, TexturesThatDoubleAtEachStepAreRefused) {
  std::string text = R"(WorldBegin Texture "t" "float" "checkerboard")";
  for (int step = 0; step < 40; ++step)
    text += R"( Texture "t" "float" "scale" "texture tex" "t" "texture scale" "t")";
  EXPECT_THAT(error_of("a.pbrt", text), HasSubstr("line 1: Texture: a texture is made of more than"));
}

/// From the square to the sphere, which is the opposite way to the reader's.
Vec3 equal_area_direction(Vec2 point) {
  const Vec2 size = abs(point);
  const float inside = 1.0f - size.x - size.y;
  const float radius = 1.0f - std::abs(inside);
  const float angle = 0.25f * kPi * ((size.y - size.x) / radius + 1.0f);
  const float sine = radius * std::sqrt(2.0f - square(radius));
  return sign(Vec3(point, inside + 1e-9f)) *
         Vec3(sine * std::cos(angle), sine * std::sin(angle), 1.0f - square(radius));
}

TEST_F(PbrtLook, AnEqualAreaImageFollowsAnyTransform) {
  FloatImage compass({64, 64});
  for (uint32_t y = 0; y < 64; ++y) {
    for (uint32_t x = 0; x < 64; ++x)
      compass.at(x, y) = {1.0f + equal_area_direction((Vec2(x, y) - 31.5f) / 32.0f), 1.0f};
  }
  write_image(folder.path() / "sky.exr", compass);
  const Scene scene = world(R"(LightSource "infinite" "rgb L" [1 0 0] Scale -1 1 1 Rotate 70 1 2 3
    LightSource "infinite" "string filename" "sky.exr" "float scale" 2)");
  const Mat3 to_world = (scaling({-1, 1, 1}) * rotation({1, 2, 3}, 70.0f)).linear;
  Random random(1);
  for (int trial = 0; trial < 12; ++trial) {
    const Vec3 direction = random_direction(random);
    const Vec3 eye = 10.0f * (to_world * direction);
    EXPECT_THAT(seen(scene, eye, 2.0f * eye), is_within(0.06f, Vec3(1, 0, 0) + 2.0f * (1.0f + direction)));
  }
}

TEST_F(PbrtLook, FloatMapsRunFromTheBottomUp) {
  const std::string bytes = "PF\n1 2\n-2.0\n" + bytes_of(Vec3(1, 2, 3), Vec3(4, 5, 6));
  EXPECT_THAT(std::get<FloatImage>(decode_image(bytes, "a.pfm")).pixels,
              ElementsAre(Vec4(8, 10, 12, 1), Vec4(2, 4, 6, 1)));
  EXPECT_THAT(error_from([&] { decode_image(replaced(bytes, "1 2", "30000 30000"), "a.pfm"); }),
              HasSubstr("truncated"));
}

}  // namespace
}  // namespace glimmer::test
