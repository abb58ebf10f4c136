// An edited scene renders like a freshly loaded one, and the edit costs only what it must.
#include "glimmer/engine/renderer.h"
#include "glimmer/io/samples.h"
#include "glimmer/scene/hierarchy.h"
#include "support/devices.h"
#include "support/scenes.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(Edits);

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
    if (refines) renderer_.refine();
    renderer_.render();
    EXPECT_LE(relative_error(renderer_.radiance(), render(device_, scene)), tolerance);
    return update;
  }

  Scene scene = small_box();
  bool refines = false;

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

TEST_P(Edits, AReloadedScenesMeshesAreMergedAgain) {
  Session session(device());
  session.scene = small_box();
  const SceneUpdate update = session.apply();
  EXPECT_EQ(update.trees_built, 1u);
  EXPECT_FALSE(update.top_level_built);
}

TEST_P(Edits, AHiddenPieceLooksDeletedAndCostsNoTree) {
  Session session(device());
  Scene without = session.scene;
  remove_node(without, kBlockNode);
  for (const bool hidden : {true, false}) {
    session.scene.nodes.edit(kBlockNode).hidden = hidden;
    EXPECT_EQ(device_work(session.apply()), 1u);
    EXPECT_EQ(relative_error(render(device(), session.scene), render(device(), without)) == 0.0f, hidden);
  }
}

TEST_P(Edits, WhatIsBelowAHiddenNodeGivesNoLight) {
  Session session(device());
  Scene& scene = session.scene;
  const uint32_t group = scene.nodes.push_back({"Lamps"});
  scene.nodes.push_back(
      {"Bulb", group, translation({0, 0.5f, 0.5f}), kNone, kNone, scene.lights.push_back({})});
  reparent_node(scene, kLampNode, group);
  session.apply();
  EXPECT_EQ(summarize(scene).lights, 2u);

  Renderer renderer(device());
  renderer.set_scene(scene);
  scene.nodes.edit(group - 1).hidden = true;  // The lamp has moved from before it to after it.
  renderer.set_scene(scene);
  renderer.render();
  EXPECT_EQ(mean_color(renderer.radiance()), Vec3(0.0f));
  EXPECT_EQ(mean_color(render(device(), scene)), Vec3(0.0f));
  EXPECT_EQ(summarize(scene).lights, 0u);
}

TEST_P(Edits, IsolatingOneOfThousandsAndShowingThemAgainBuildsNothing) {
  Session session(device());
  const uint32_t first = session.scene.nodes.size();
  SceneBuilder builder(session.scene, "specks");
  Random random(3);
  for (int speck = 0; speck < 2000; ++speck)
    builder.add_mesh("Speck", make_box(Vec3(0.03f)), 1, translation(random.uniform3(-0.8f, 0.8f)));
  EXPECT_EQ(session.apply().trees_built, 1u);
  for (const bool hidden : {true, false}) {
    for (uint32_t node = first + 1; node < session.scene.nodes.size(); ++node)
      session.scene.nodes.edit(node).hidden = hidden;
    EXPECT_EQ(session.apply().trees_built, 0u);
  }
}

TEST_P(Edits, AddingBuildsOneTreeAndDeletingOrUndoingNone) {
  Session session(device());
  const Scene original = session.scene;
  SceneBuilder(session.scene, "added").add_mesh("Box", make_box(Vec3(0.4f)), 1, translation({0, 0.4f, 0.5f}));
  EXPECT_EQ(session.apply(0.01f).trees_built, 1u);
  remove_node(session.scene, 1);  // Every later instance gets another number.
  EXPECT_EQ(session.apply(0.01f).trees_built, 0u);
  session.scene.nodes.edit(kBlockNode).transform.translation.y += 0.2f;
  session.apply(0.01f);

  session.scene = original;
  const SceneUpdate undoing = session.apply();
  EXPECT_EQ(undoing.trees_built, 0u);
  EXPECT_FALSE(undoing.top_level_built);
}

TEST_P(Edits, TheGroundLiesUnderWhatIsShownNow) {
  Session session(device());
  session.scene = scene_of(make_box(Vec3(1.0f)), rotation({1, 0, 1}, 30.0f));
  SceneBuilder(session.scene, "low").add_mesh("Low", make_box(Vec3(0.5f)), 0, translation({1, -2, 0}));
  session.scene.output = {{29, 23}, 8};
  session.scene.camera = {.eye = {0, 3, 6}};
  session.scene.environment.kind = EnvironmentKind::Color;
  session.scene.backdrop.ground = true;
  session.apply();
  Scene without = session.scene;
  remove_node(without, 1);
  session.scene.nodes.edit(1).hidden = true;
  session.apply();
  EXPECT_EQ(relative_error(render(device(), session.scene), render(device(), without)), 0.0f);
  session.scene.nodes.edit(0).transform.translation.y += 0.5f;
  session.apply(0.01f);
}

void edit_at_random(Scene& scene, Random& random) {
  const uint32_t node = kBlockNode + random.bits() % (scene.nodes.size() - kBlockNode);
  const uint32_t material = random.bits() % kLampMaterial;
  const Vec3 color = random.uniform3(0.0f, 1.0f);
  MaterialParameters& parameters = scene.materials.edit(material).parameters;
  const std::array<std::function<void()>, 12> edits{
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
      [&] { scene.nodes.edit(node).hidden = !scene.nodes[node].hidden; },
      [&] { duplicate_node(scene, node); },
      [&] {
        if (node > kBlockNode) remove_node(scene, node);
      },
      [&] { SceneBuilder(scene, "added").add_sphere("Ball", {color, 0.15f}, material); }};
  edits[random.bits() % edits.size()]();
}

TEST_P(Edits, RandomOnesAndTheirUndoingRenderLikeFreshScenes) {
  Random random(1);
  Session session(device());
  std::vector<Scene> history;
  for (int step = 0; step < 60; ++step) {
    history.push_back(session.scene);
    edit_at_random(session.scene, random);
    session.refines = step % 7 == 0;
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
