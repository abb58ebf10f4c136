// An edited scene renders like a freshly loaded one, and the edit costs only what it must.
#include "glimmer/engine/renderer.h"
#include "glimmer/scene/samples/samples.h"
#include "support/devices.h"
#include "support/scenes.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(Edits);

constexpr uint32_t kLampNode = 5;
constexpr uint32_t kLampMaterial = 5;
constexpr uint32_t kBlockNode = 6;

Scene small_box() {
  Scene scene = make_cornell_box();
  scene.output = {{29, 23}, 8};
  return scene;
}

/// A renderer whose every edit is checked against a fresh render.
class Session {
 public:
  explicit Session(const Device& device) : device_(device), renderer_(device) { apply(); }

  /// A piece that has moved is traced in its own space, which rounds differently, so a few paths may differ.
  SceneUpdate apply(float tolerance = 0.0f) {
    const SceneUpdate update = renderer_.set_scene(scene);
    renderer_.render();
    EXPECT_LE(relative_error(renderer_.radiance(), render(device_, scene)), tolerance);
    return update;
  }

  Scene scene = small_box();

 private:
  Device device_;
  Renderer renderer_;
};

uint32_t device_work(const SceneUpdate& u) {
  return u.materials_uploaded + u.instances_uploaded + u.geometries_uploaded + u.textures_uploaded +
         u.trees_built + u.top_level_built + u.lights_built + u.environment_built;
}

TEST_P(Edits, DisplaySettingsAndMoreSamplesKeepTheSamples) {
  Session session(device());
  session.scene.display = {1.5f, ToneMap::Aces};
  session.scene.output.samples = 21;
  const SceneUpdate update = session.apply();
  EXPECT_FALSE(update.restarted);
  EXPECT_EQ(device_work(update), 0u);
}

TEST_P(Edits, TheCameraAndTheEnvironmentsTurnAreOnlyConstants) {
  Session session(device());
  session.scene.environment.kind = EnvironmentKind::Sky;
  EXPECT_TRUE(session.apply().environment_built);
  session.scene.camera.eye.x += 0.5f;
  session.scene.environment.rotation = 40.0f;
  session.scene.output.size = {40, 17};
  const SceneUpdate update = session.apply();
  EXPECT_TRUE(update.restarted);
  EXPECT_EQ(device_work(update), 0u);
}

TEST_P(Edits, AMaterialIsOneRecordAndTheLightsOnlyIfItsEmissionChanged) {
  Session session(device());
  session.scene.materials.edit(3).parameters = metal({0.9f, 0.6f, 0.2f}, 0.3f);
  SceneUpdate update = session.apply();
  EXPECT_EQ(update.materials_uploaded, 1u);
  EXPECT_EQ(device_work(update), 1u);

  session.scene.materials.edit(3).parameters.emission_strength = 2.0f;
  update = session.apply();
  EXPECT_TRUE(update.lights_built);
  EXPECT_EQ(device_work(update), 2u);
}

TEST_P(Edits, AMoveRebuildsThatInstanceAndTheTopLevel) {
  Session session(device());
  session.scene.nodes.edit(kBlockNode).transform.translation.y += 0.2f;
  EXPECT_EQ(session.apply(0.01f).trees_built, 1u);  // It leaves the merged tree for one of its own.

  session.scene.nodes.edit(kBlockNode).transform.translation.x += 0.2f;
  const SceneUpdate update = session.apply(0.01f);
  EXPECT_EQ(update.instances_uploaded, 1u);
  EXPECT_TRUE(update.top_level_built);
  EXPECT_EQ(device_work(update), 2u);
}

TEST_P(Edits, ANewMeshRebuildsItsTreeAndTheTopLevel) {
  Session session(device());
  session.scene.geometries.edit(session.scene.nodes[kBlockNode].geometry) =
      std::make_shared<const Geometry>(make_box({0.3f, 0.9f, 0.2f}));
  const SceneUpdate update = session.apply(0.01f);
  EXPECT_EQ(update.geometries_uploaded, 1u);
  EXPECT_EQ(update.trees_built, 1u);
}

void edit_at_random(Scene& scene, Random& random) {
  const uint32_t node = kBlockNode + random.bits() % (scene.nodes.size() - kBlockNode);
  const uint32_t material = random.bits() % kLampMaterial;
  const Vec3 color = random.uniform3(0.0f, 1.0f);
  MaterialParameters& parameters = scene.materials.edit(material).parameters;
  const std::array<std::function<void()>, 9> edits{
      [&] { parameters = plastic(color, 0.4f); },
      [&] { set_emission(parameters, color); },
      [&] { parameters = {.opacity = color.x < 0.5f ? 0.0f : 1.0f, .alpha_mode = AlphaMode::Mask}; },
      [&] {
        const auto image = std::make_shared<const AnyImage>(FloatImage({2, 2}, Vec4(color, 1.0f)));
        parameters.texture(TextureSlot::BaseColor).texture = scene.textures.push_back({"Flat", image});
      },
      [&] { scene.nodes.edit(node).material = material; },
      [&] { scene.nodes.edit(node).transform.translation += 0.2f * color; },
      [&] { scene.nodes.edit(kLampNode).transform.translation.x = color.x - 0.5f; },
      [&] {
        scene.nodes.push_back({"Child", node, translation(0.5f * color) * scaling(Vec3(0.4f)),
                               scene.nodes[node].geometry, material});
      },
      [&] { SceneBuilder(scene, "added").add_sphere("Ball", {color, 0.15f}, material); }};
  edits[random.bits() % edits.size()]();
}

TEST_P(Edits, RandomOnesAndTheirUndoingRenderLikeFreshScenes) {
  Random random(1);
  Session session(device());
  std::vector<Scene> history;
  for (int step = 0; step < 40; ++step) {
    history.push_back(session.scene);
    edit_at_random(session.scene, random);
    session.apply(0.01f);
  }
  for (; !history.empty(); history.pop_back()) {
    session.scene = history.back();
    session.apply(0.01f);
  }
}

TEST_P(Edits, ABadSceneIsRefusedAndTheNextGoodOneRenders) {
  Session session(device());
  const Scene good = session.scene;
  session.scene.nodes.edit(0).material = 99;
  EXPECT_THROW(session.apply(), std::invalid_argument);
  session.scene = good;
  session.scene.materials.edit(0).parameters.texture(TextureSlot::Normal).texture = 0;
  EXPECT_THROW(session.apply(), std::invalid_argument);
  session.scene = good;
  EXPECT_TRUE(session.apply().restarted);
}

TEST_P(Edits, PickingNamesTheNodeAndThePointUnderThePixel) {
  Renderer renderer(device());
  Scene scene = small_box();
  scene.output.size = {200, 100};
  renderer.set_scene(scene);
  const std::optional<Pick> wall = renderer.pick({0.27f, 0.5f});
  ASSERT_TRUE(wall);
  EXPECT_EQ(scene.nodes[wall->node].name, "Left wall");
  EXPECT_NEAR(wall->position.x, -1.0f, 1e-5f);
  EXPECT_FALSE(renderer.pick({0.02f, 0.5f}));
}

}  // namespace
}  // namespace glimmer::test
