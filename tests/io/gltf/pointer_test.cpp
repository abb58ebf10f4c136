// KHR_animation_pointer, and the visibility of nodes.
#include "animated_file.h"
#include "glimmer/scene/camera_flight.h"
#include "glimmer/scene/property_animation.h"

namespace glimmer {
namespace {

class GltfPointers : public AnimatedFile {
 protected:
  /// The scene half a second into a clip that takes `pointer` between two values in two seconds.
  Scene played(const std::string& pointer, const std::string& output, const std::string& how = "LINEAR") {
    write_texture("t.png");
    LoadedScene loaded = open(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
      "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "alphaMode": "BLEND"}],
      "textures": [{"source": 0}], "images": [{"uri": "t.png"}],
      "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
      "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "spot": {}}]}},
      "nodes": [{"mesh": 0}, {"camera": 0}, {"extensions": {"KHR_lights_punctual": {"light": 0}}},
                {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": false}}}],
      "animations": [{"channels": [{"sampler": 0, "target": {"path": "pointer",
          "extensions": {"KHR_animation_pointer": {"pointer": ")" +
                              pointer + R"("}}}}], "samplers": [{"input": )" + floats("SCALAR", {0, 2}) +
                              R"(, "interpolation": ")" + how + R"(", "output": )" + output + "}]}]");
    warnings = loaded.warnings;
    loaded.scene.playback.time = 0.5f;
    return with_played_properties(loaded.scene);
  }

  std::vector<std::string> warnings;
};

TEST_F(GltfPointers, ReachMaterialsAndTheirTextures) {
  const Scene scene =
      played("/materials/0/pbrMetallicRoughness/baseColorFactor", floats("VEC4", {1, 0, 0, 1, 0, 1, 0, 0}));
  EXPECT_EQ(material_of(scene, 0).base_color, Vec3(0.75f, 0.25f, 0.0f));
  EXPECT_EQ(material_of(scene, 0).opacity, 0.75f);
  EXPECT_EQ(clip_duration(scene), 2.0f);
  EXPECT_EQ(
      material_of(played("/materials/0/emissiveFactor", floats("VEC3", {0, 0, 0, 1, 0, 0})), 0).emission(),
      Vec3(0.25f, 0, 0));
  const Scene scrolled =
      played("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset",
             floats("VEC2", {0, 0, 4, 8}));
  EXPECT_EQ(material_of(scrolled, 0).texture(TextureSlot::BaseColor).uv_transform[2], Vec2(1, 2));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(GltfPointers, ReachLightsNodesAndCameras) {
  const Scene lit = played("/extensions/KHR_lights_punctual/lights/0/spot/outerConeAngle",
                           floats("SCALAR", {kPi / 18, kPi / 2}));
  EXPECT_NEAR(lit.lights[0].outer_angle, 30.0f, 1e-3f);
  EXPECT_EQ(vertices_at(played("/nodes/0/translation", floats("VEC3", {0, 0, 0, 8, 0, 0})), 0.5f)[0].x, 2.0f);
  const Scene zoomed = played("/cameras/0/perspective/yfov", floats("SCALAR", {kPi / 18, kPi / 2}));
  EXPECT_NEAR(CameraFlight(zoomed.camera_paths[0]).at(0.5f).fov, 30.0f, 1e-3f);
}

TEST_F(GltfPointers, ShowAndHideNodes) {
  const auto switches = [&](uint8_t first, uint8_t last) {
    return accessor("SCALAR", 2, R"("componentType": 5121, "bufferView": )" + view(bytes_of(first, last)));
  };
  EXPECT_EQ(summarize(played("/nodes/0/translation", floats("VEC3", {0, 0, 0, 8, 0, 0}))).instances, 1u);
  EXPECT_EQ(
      summarize(played("/nodes/3/extensions/KHR_node_visibility/visible", switches(1, 0), "STEP")).instances,
      2u);
  EXPECT_TRUE(
      played("/nodes/0/extensions/KHR_node_visibility/visible", switches(0, 1), "STEP").nodes[0].hidden);
}

TEST_F(GltfPointers, OneThatMeansNothingIsAWarning) {
  played("/materials/0/nothing", floats("SCALAR", {0, 1}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("'nothing' are ignored")));
}

}  // namespace
}  // namespace glimmer
