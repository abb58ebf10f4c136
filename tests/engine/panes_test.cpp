// Windows and lampshades are found without being named, and their light is clean from the first sample.
#include "glimmer/engine/device_scene/device_scene.h"
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(AutomaticPanes);

std::vector<uint8_t> pane_flags(const Device& device, const Scene& scene) {
  DeviceScene on_device(device);
  on_device.update(scene);
  const uint8_t* flags = on_device.world().scene.panes.flags;
  const size_t count = on_device.instances().size();
  return flags ? download<uint8_t>(device, {flags, count}) : std::vector<uint8_t>(count);
}

void add_shade(Stage& stage, Vec3 center) {
  const uint32_t material = stage.material(glass(1.5f));
  stage.builder.add_sphere("Outside", {center, 0.2f}, material);
  stage.builder.add_sphere("Inside", {center, -0.19f}, material);
}

TEST_P(AutomaticPanes, AreTheGlassThatDoesNotTurnLightAside) {
  Stage stage;
  const uint32_t clear = stage.material(glass(1.5f));
  const Transform tilt = rotation({1, 2, 3}, 40.0f);
  stage.builder.add_mesh("Window", make_box({1.0f, 0.01f, 2.0f}), clear, tilt);
  stage.builder.add_mesh("Block", make_box({1.0f, 0.5f, 1.0f}), clear, translation(5.0f * kX));
  stage.builder.add_sphere("Ball", {10.0f * kX, 1.0f}, clear);
  stage.builder.add_mesh("Water", make_quad(15.0f * kX, kZ, kX), clear);
  stage.builder.add_mesh("Frosted window", make_box({1.0f, 0.01f, 2.0f}), stage.material(glass(1.5f, 0.1f)),
                         translation(20.0f * kX));
  add_shade(stage, 25.0f * kX);
  add_shade(stage, 30.0f * kX);
  stage.builder.place_light({}, 30.0f * kX);
  EXPECT_EQ(pane_flags(device(), stage.scene), (std::vector<uint8_t>{1, 0, 0, 0, 0, 0, 0, 1, 1}));
  stage.scene.paths.integrator = Integrator::Plain;
  EXPECT_EQ(pane_flags(device(), stage.scene), std::vector<uint8_t>(9));
}

TEST_P(AutomaticPanes, AreNotAWeakLensBeforeALampOrAMeshWithCurvedParts) {
  Stage stage;
  const uint32_t clear = stage.material(glass(1.5f));
  stage.builder.add_mesh("Lens", make_ball(24), clear, scaling({1.0f, 0.03f, 1.0f}));
  stage.builder.place_light({}, 3.0f * kY);
  Mesh both = make_ball(24);
  const Mesh window = make_box({20.0f, 0.02f, 20.0f});
  const auto first = static_cast<uint32_t>(both.positions.size());
  for (const UVec3 triangle : window.triangles) both.triangles.push_back(first + triangle);
  for (const Vec3 position : window.positions) both.positions.push_back(position - 2.0f * kY);
  stage.builder.add_mesh("Window and ball", Mesh{both.positions, both.triangles}, clear,
                         translation(30.0f * kX));
  EXPECT_EQ(pane_flags(device(), stage.scene), std::vector<uint8_t>(2));
}

TEST_P(AutomaticPanes, LetLightThroughFromTheFirstSample) {
  const auto sheet = [](float roughness) {
    MaterialParameters material = glass(1.5f, roughness);
    material.thin_walled = true;
    return material;
  };
  struct Case {
    const char* name;
    uint32_t faces;
    std::function<void(Stage&)> add;
  };
  const std::vector<Case> cases{
      {"slab", 2,
       [](Stage& stage) {
         stage.builder.add_mesh("", make_box({2.0f, 0.01f, 2.0f}), stage.material(glass(1.5f)),
                                translation(kY));
       }},
      {"rough sheet", 1, [&](Stage& stage) { stage.add_floor(1.0f, 2.0f, sheet(0.1f)); }},
      {"shade", 2, [](Stage& stage) { add_shade(stage, 2.0f * kY); }}};
  for (const auto& [name, faces, add] : cases) {
    Stage stage;
    stage.look_at_floor();
    stage.builder.place_light({.intensity = 1.0f}, 2.0f * kY);
    stage.scene.paths.max_depth = 1 + faces;
    stage.scene.output = {{4, 4}, 1};
    stage.scene.camera.fov = 30.0f;
    const FloatImage bare = render(device(), stage.scene);
    add(stage);
    std::vector<float> shares;
    std::ranges::transform(render(device(), stage.scene).pixels, bare.pixels, std::back_inserter(shares),
                           [](Vec4 behind, Vec4 open) { return behind.x / open.x; });
    // Some pixels also get a photon that the glass has reflected, so the darker half is judged.
    std::ranges::sort(shares);
    for (const size_t rank : {0, 7}) EXPECT_NEAR(shares[rank], std::pow(0.96f, faces), 0.005f) << name;
  }
}

}  // namespace
}  // namespace glimmer::test
