// A renderer that has followed edits to a moving scene, against one that sees only the result.
#include <functional>
#include <random>

#include "glimmer/engine/device_scene/device_scene.h"
#include "glimmer/scene/mesh_shapes.h"
#include "support/devices.h"
#include "support/moving.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(MotionEdits);

/// A floor, a bending tube, and bars that share a mesh, of which one is the other's child and holds a light.
struct Playground : Stage {
  uint32_t bar = scene.geometries.push_back(std::make_shared<const Geometry>(make_box({1.5f, 0.3f, 0.3f})));
  uint32_t tube = scene.geometries.push_back(make_bending_tube(6));

  Playground() {
    add_floor(-1.0f, 8.0f, lambert(Vec3(0.5f)));
    const uint32_t parent = add(bar, kX);
    builder.add_node({.parent = parent,
                      .transform = translation(kY),
                      .geometry = bar,
                      .material = material(lambert({0.1f, 0.2f, 0.9f})),
                      .light = scene.lights.push_back({.intensity = 2.0f})});
    add(tube, -kX);
    scene.environment = {.kind = EnvironmentKind::Color};
    scene.camera = {.eye = {1.0f, 3.0f, 6.0f}};
    scene.output = {{24, 24}, 4};
    scene.paths.max_depth = 1;
    scene.playback = {.time = 0.4f, .fps = 4.0f};
  }

  uint32_t add(uint32_t geometry, Vec3 position) {
    return builder.add_node({.transform = translation(position),
                             .geometry = geometry,
                             .material = material(lambert({0.9f, 0.2f, 0.1f}))});
  }
};

void toggle_glow(Scene& scene, uint32_t node) {
  float& strength = scene.materials.edit(scene.nodes[node].material).parameters.emission_strength;
  strength = 1.0f - strength;
}

/// Makes one edit of any kind that bears on motion.
void edit_at_random(Playground& playground, std::mt19937& random) {
  Scene& scene = playground.scene;
  Playback& playback = scene.playback;
  const auto pick = [&](size_t count) { return static_cast<uint32_t>(random() % count); };
  const auto share = [&] { return static_cast<float>(pick(100)) / 100.0f; };
  const uint32_t index = pick(scene.nodes.size());
  Node node = scene.nodes[index];
  const Vec3 step{share() - 0.5f, share() - 0.5f, share() - 0.5f};
  const std::function<void()> edits[] = {
      [&] { playback.time = share(); },
      [&] { playback.time = playback.time ? std::nullopt : std::optional(share()); },
      [&] { playback.shutter = 1.0f - playback.shutter; },
      [&] { playback.turntable = {pick(3) > 0 ? TurntableKind::Spin : TurntableKind::None, 3.0f}; },
      [&] { toggle_glow(scene, index); },
      [&] { move_node(node, translation(step) * node.transform); },
      [&] { node.hidden = pick(3) == 0; },
      [&] { node.animation = node.animation ? nullptr : spinning(kY, 200.0f); },
      [&] {
        node.end_transform = pick(2) ? std::optional(translation(step) * node.transform) : std::nullopt;
      },
      [&] { playground.add(pick(2) ? playground.bar : playground.tube, 4.0f * step); },
      [&] { scene.geometries.edit(playground.tube) = make_bending_tube(4 + pick(4)); }};
  edits[pick(std::size(edits))]();
  scene.nodes.edit(index) = node;
}

TEST_P(MotionEdits, AnObjectLeavesTheTurntableWhileItIsALamp) {
  Playground playground;
  Scene& scene = playground.scene;
  scene.playback.turntable = {TurntableKind::Spin, 2.0f};
  toggle_glow(scene, 1);
  Rendered live(device(), scene);
  for (int toggle = 0; toggle < 2; ++toggle) {
    toggle_glow(scene, 1);
    live.redo(scene);
    EXPECT_LT(relative_error(live.radiance(), render(device(), scene)), 1e-3f);
  }
}

TEST_P(MotionEdits, NoEditOrUndoLeavesATrace) {
  for (uint32_t seed = 0; seed < 4; ++seed) {
    std::mt19937 random(seed);
    Playground playground;
    Rendered live(device(), playground.scene);
    std::vector<Scene> history;
    for (int step = 0; step < 40; ++step) {
      history.push_back(playground.scene);
      do edit_at_random(playground, random);
      while (random() % 3 == 0);
      if (random() % 8 == 0) playground.scene = history[random() % history.size()];
      live.redo(playground.scene);
      ASSERT_LT(relative_error(live.radiance(), render(device(), playground.scene)), 1e-3f)
          << "seed " << seed << ", step " << step;
    }
  }
}

TEST_P(MotionEdits, NewPosesOfTheSameNodesReachRaysWithoutTheHost) {
  constexpr uint32_t kCount = 300;
  Scene scene = scene_of(make_box(Vec3(0.5f)));
  std::vector<uint32_t> nodes{0};
  while (nodes.size() < kCount) nodes.push_back(scene.nodes.push_back(scene.nodes[0]));
  const auto lift_to = [&](float height) {
    std::vector<Transform> poses(kCount);
    for (uint32_t node = 0; node < kCount; ++node) poses[node].translation = {node, height, 0.0f};
    scene.poses = std::make_shared<const Poses>(prepare_to_pose(scene, nodes), std::move(poses));
  };
  DeviceScene placed(device(), DeviceScene::Purpose::OpaqueRays);
  if (available_tracer(device(), TracerKind::Bvh) != TracerKind::Bvh)
    GTEST_SKIP() << "Embree reads the host's";
  lift_to(1.0f);
  placed.update(scene);
  lift_to(7.0f);
  EXPECT_EQ(placed.update(scene).instances_uploaded, 0);
  EXPECT_NEAR(placed.bounds().center().y, 7.0f, 1e-3f);

  scene.nodes.edit(0).hidden = true;
  EXPECT_GT(placed.update(scene).instances_uploaded, 0);
  EXPECT_NEAR(placed.bounds().center().y, 7.0f, 1e-3f);
}

}  // namespace
}  // namespace glimmer::test
