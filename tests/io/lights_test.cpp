#include "glimmer/io/gltf/write_glb.h"
#include "glimmer/scene/metering.h"
#include "support/loading.h"

namespace glimmer {
namespace {

/// A triangle, 5 below a lamp of 1,000 W as Blender exports it.
constexpr std::string_view kGltf = R"({
"asset": {"version": "2.0", "generator": "Khronos glTF Blender I/O v4.2.57"},
"extensionsUsed": ["KHR_lights_punctual"], "extensionsRequired": ["KHR_lights_punctual"],
"extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 54351.4, "name": "Key"},
  {"type": "spot", "color": [1, 0.5, 0], "range": 9, "spot": {"innerConeAngle": 0.5235988}}]}},
"nodes": [{"mesh": 0}, {"translation": [0, 5, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a.bin", "byteLength": 36}]})";

class GltfLights : public Loading {
 protected:
  GltfLights() { folder.write("a.bin", bytes_of(-1.0f, 0.0f, 1.0f, 1.0f, 0.0f, 1.0f, 0.0f, 0.0f, -1.0f)); }
};

TEST_F(GltfLights, ComeInBlendersUnits) {
  const LoadedScene loaded = load("a.gltf", kGltf);
  const Scene& scene = loaded.scene;
  EXPECT_THAT(loaded.warnings, IsEmpty());
  EXPECT_EQ(scene.nodes[1].light, 0u);
  EXPECT_EQ(scene.lights[0].name, "Key");
  EXPECT_NEAR(scene.lights[0].intensity, 1000.0f / (4.0f * kPi), 1e-3f);
  const PunctualLight& spot = scene.lights[1];
  EXPECT_EQ(spot.kind, LightKind::Spot);
  EXPECT_EQ(spot.color, Vec3(1.0f, 0.5f, 0.0f));
  EXPECT_THAT(Vec3(spot.range, spot.inner_angle, spot.outer_angle), is_near(Vec3(9, 30, 45)));
  EXPECT_EQ(summarize(scene).lights, 2u);
}

TEST_F(GltfLights, OfOtherProgramsAreOnTheScaleOfEmission) {
  const std::string other = replaced(kGltf, "Khronos glTF Blender I/O v4.2.57", "UnityGLTF");
  const auto with_emitter = [](const std::string& text) {
    return replaced(text, R"("nodes")", R"("materials": [{"emissiveFactor": [0, 1, 0]}], "nodes")");
  };
  const auto intensity = [&](const std::string& text) {
    return load("a.gltf", text).scene.lights[0].intensity;
  };
  EXPECT_FLOAT_EQ(intensity(with_emitter(other)), 54351.4f);
  EXPECT_FLOAT_EQ(intensity(replaced(other, "54351.4", "3")), 3.0f);
  EXPECT_FLOAT_EQ(intensity(other), 54351.4f / 683.0f);
  EXPECT_FLOAT_EQ(intensity(with_emitter(std::string(kGltf))), 54351.4f / 683.0f);
  EXPECT_FLOAT_EQ(intensity(with_emitter(replaced(other, "UnityGLTF", "Glimmer"))), 54351.4f / 683.0f);

  write_glb(folder.path() / "a.glb", load("a.gltf", with_emitter(replaced(other, "54351.4", "3"))).scene);
  const Scene reopened = load_scene(folder.path() / "a.glb").scene;
  EXPECT_FLOAT_EQ(reopened.lights[0].intensity, 3.0f);
  EXPECT_EQ(reopened.materials[0].parameters.emission(), Vec3(0, 1, 0));
}

TEST_F(GltfLights, OpenWellExposedHoweverStrongTheyAre) {
  for (const char* candela : {"0", "15", "54351.4", "3e6", "1e12"}) {
    const Scene scene = load("a.gltf", replaced(kGltf, "54351.4", candela)).scene;
    const float from_lamp = std::stof(candela) / 683.0f / 25.0f / kPi;
    EXPECT_NEAR(meter_punctual_lights(scene), from_lamp, 1e-4f * from_lamp);
    const float white = (from_lamp + scene.environment.intensity) * std::exp2(scene.display.exposure);
    EXPECT_GT(white, 0.99f) << candela;
    EXPECT_LT(white, 1.7f) << candela;
  }
}

TEST_F(GltfLights, ThatAreWrongAreNamed) {
  EXPECT_THAT(error_of("a.gltf", replaced(kGltf, R"("light": 0)", R"("light": 2)")), HasSubstr("lights[2]"));
  EXPECT_THAT(error_of("a.gltf", replaced(kGltf, R"("light": 0)", R"("light": "a")")), HasSubstr("nodes[1]"));
  EXPECT_THAT(load("a.gltf", replaced(kGltf, "point", "laser")).warnings,
              ElementsAre(HasSubstr("lights[0]")));
}

constexpr std::string_view kPbrt = R"(WorldBegin Shape "sphere" Translate 1 0 0 Rotate 90 0 1 0
LightSource "point" "rgb I" [4 2 0] "float scale" 3 "point3 from" [0 0 2]
LightSource "spot" "float coneangle" 60 "float conedeltaangle" 0 "float power" 3.14159265
LightSource "distant" "point3 from" [0 5 0] "point3 to" [0 0 0] "float illuminance" 7)";

using PbrtLights = Loading;

TEST_F(PbrtLights, KeepTheirPlacesAndStrengths) {
  const LoadedScene loaded = load("a.pbrt", kPbrt);
  const Scene& scene = loaded.scene;
  EXPECT_THAT(loaded.warnings, IsEmpty());
  EXPECT_THAT(scene.nodes[1].transform.translation, is_near(Vec3(3, 0, 0)));
  EXPECT_THAT(scene.lights[0].intensity * scene.lights[0].color, is_near(Vec3(12, 6, 0)));
  EXPECT_THAT(-scene.nodes[2].transform.linear[2], is_near(Vec3(1, 0, 0)));
  EXPECT_NEAR(scene.lights[1].intensity, 1.0f, 1e-5f);  // Its cone is pi steradians.
  EXPECT_THAT(-scene.nodes[3].transform.linear[2], is_near(Vec3(0, -1, 0)));
  EXPECT_EQ(scene.lights[2].intensity, 7.0f);
  EXPECT_EQ(scene.environment.kind, EnvironmentKind::None);
  EXPECT_EQ(scene.display.exposure, 0.0f);
}

TEST_F(PbrtLights, SurviveDamage) { expect_to_survive_damage("a.pbrt", kPbrt); }

}  // namespace
}  // namespace glimmer
