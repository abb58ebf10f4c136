#include <gmock/gmock.h>

#include "glimmer/scene/hierarchy.h"
#include "glimmer/scene/rig.h"
#include "glimmer/scene/scene_builder.h"
#include "glimmer/scene/subtrees.h"

namespace glimmer {
namespace {

MATCHER_P(is_at, expected, "") { return distance(arg, expected) < 1e-5f; }

/// Goes 8 along x in two seconds.
std::shared_ptr<const NodeAnimation> sliding(Interpolation interpolation = Interpolation::Linear) {
  const Track track{std::make_shared<const Clip>(Clip{"Slide", 2.0f, true}),
                    {interpolation, {0, 2}, {0, 0, 0, 8, 0, 0}}};
  return std::make_shared<const NodeAnimation>(NodeAnimation{.tracks = {track}});
}

Scene scene_of(const Node& node, const Playback& playback) {
  Scene scene{.playback = playback};
  scene.nodes.push_back(node);
  return scene;
}

TEST(Animation, AnEditAppliesAfterTheClip) {
  const Transform edit = translation({0, 1, 0}) * rotation({0, 1, 0}, 90.0f) * scaling(Vec3(2.0f));
  Scene scene = scene_of({.transform = edit, .animation = sliding()}, {});
  EXPECT_EQ(local_transform(scene, 0), edit);
  scene.playback.time = 1.0f;
  EXPECT_THAT(local_transform(scene, 0).translation, is_at(Vec3(0, 1, -8)));
  scene.playback.clip = "Another";
  EXPECT_EQ(local_transform(scene, 0), edit);
}

TEST(Animation, TheShutterSeesMotionButNoJump) {
  const Playback playback{.time = 1.0f, .fps = 1.0f, .shutter = 0.5f};
  EXPECT_EQ(local_transform(scene_of({.animation = sliding()}, playback), 0, 1.0f).translation.x, 6.0f);
  const Playback at_the_end{.time = 1.75f, .fps = 1.0f, .shutter = 0.5f};
  EXPECT_EQ(local_transform(scene_of({.animation = sliding()}, at_the_end), 0, 1.0f).translation.x, 8.0f);
  EXPECT_EQ(local_transform(scene_of({.animation = sliding(Interpolation::Step)}, at_the_end), 0, 1.0f),
            Transform{});
}

TEST(Animation, AnEndTransformIsReachedWithoutShrinking) {
  const Transform end = translation({4, 0, 0}) * rotation({0, 0, 1}, 120.0f);
  const Scene scene = scene_of({.end_transform = end}, {});
  EXPECT_EQ(local_transform(scene, 0, 0.0f), Transform{});
  EXPECT_EQ(local_transform(scene, 0, 1.0f), end);
  EXPECT_THAT(transform_point(local_transform(scene, 0, 0.75f), {1, 0, 0}), is_at(Vec3(3, 1, 0)));
}

TEST(Animation, MovingANodeTakesItsEndAlong) {
  Node node{.transform = translation({1, 0, 0}), .end_transform = translation({2, 0, 0})};
  move_node(node, translation({0, 5, 0}) * rotation({0, 0, 1}, 90.0f));
  EXPECT_THAT(node.end_transform.value_or(Transform{}).translation, is_at(Vec3(0, 6, 0)));
}

TEST(Animation, ATurntableSpinsObjectsButNotLamps) {
  Scene scene{.playback = {.time = 1.0f, .turntable = {TurntableKind::Spin, 4.0f, {1, 0, 0}}}};
  SceneBuilder builder(scene, "test");
  const uint32_t ball = builder.add_sphere("Ball", {{2, 3, 0}, 1.0f}, builder.add_material("Grey", {}));
  const uint32_t part = builder.add_node({.parent = ball});
  const uint32_t glow = builder.add_sphere_light("Glow", {{2, 3, 0}, 1.0f}, Vec3(1.0f));
  const uint32_t bulb = builder.place_light({}, {2, 3, 0});
  EXPECT_THAT(node_to_world(scene, part).translation, is_at(Vec3(1, 3, -1)));
  for (const uint32_t lamp : {glow, bulb}) {
    EXPECT_FALSE(may_move(scene, lamp));
    EXPECT_EQ(world_transforms(scene)[lamp].translation, Vec3(2, 3, 0));
  }
}

TEST(Animation, ReparentingKeepsThePlaceThatIsShown) {
  Scene scene = scene_of({.animation = sliding()}, {.time = 1.0f, .turntable = {TurntableKind::Spin, 3.0f}});
  scene.nodes.push_back(
      {.transform = translation({0, 2, 0}) * rotation({0, 0, 1}, 90.0f), .animation = sliding()});
  const Vec3 shown = node_to_world(scene, 1).translation;
  EXPECT_THAT(node_to_world(scene, reparent_node(scene, 1, 0)).translation, is_at(shown));
  EXPECT_THAT(node_to_world(scene, reparent_node(scene, 1, kNone)).translation, is_at(shown));
}

TEST(Rig, OneThatDoesNotFitItsMeshIsRefused) {
  const Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .triangles = {{0, 1, 2}}};
  const Rig sound{.bind = {mesh.positions},
                  .displacements = {mesh.positions},
                  .weights = {0.0f},
                  .bones = {{}, {.parent = 0, .animation = sliding()}},
                  .joints = {{1}},
                  .influences = {{0, 1.0f}, {0, 1.0f}, {0, 1.0f}}};
  EXPECT_NO_THROW(Geometry(mesh, std::make_shared<const Rig>(sound)));
  const auto with_track = [](Rig& rig, Track track) {
    track.clip = std::make_shared<const Clip>();
    rig.bones[0].animation = std::make_shared<const NodeAnimation>(NodeAnimation{.tracks = {track}});
  };
  const std::vector<std::function<void(Rig&)>> faults{
      [](Rig& rig) { rig.bind.positions.pop_back(); },
      [](Rig& rig) { rig.bind.normals = rig.bind.positions; },
      [](Rig& rig) { rig.displacements.tangents = rig.bind.positions; },
      [](Rig& rig) { rig.weights.push_back(1.0f); },
      [](Rig& rig) { rig.bones[1].parent = 1; },
      [](Rig& rig) { rig.mesh_bone = 2; },
      [](Rig& rig) { rig.joints[0].bone = 2; },
      [](Rig& rig) { rig.influences.clear(); },
      [](Rig& rig) { rig.influences.pop_back(); },
      [](Rig& rig) { rig.influences[2].joint = 1; },
      [&](Rig& rig) { with_track(rig, {.rotation = {.times = {0}, .values = {0, 0, 1}}}); },
      [&](Rig& rig) { with_track(rig, {.weights = {.times = {0}, .values = {0, 1}}}); },
  };
  for (size_t index = 0; index < faults.size(); ++index) {
    Rig rig = sound;
    faults[index](rig);
    EXPECT_THROW(Geometry(mesh, std::make_shared<const Rig>(rig)), std::invalid_argument) << index;
  }
}

}  // namespace
}  // namespace glimmer
