#include "glimmer/scene/animation.h"
#include "glimmer/scene/hierarchy.h"
#include "glimmer/scene/subtrees.h"
#include "saving.h"

namespace glimmer {
namespace {

class Motion : public Saving {
 protected:
  Motion() { std::filesystem::copy(GLIMMER_SOURCE_DIR "/tests/io/glimmer/version2", folder.path()); }

  static Vec3 place_of(const Scene& scene, std::string_view name) {
    return node_to_world(scene, index_of(scene.nodes, name)).translation;
  }

  OpenedScene open_cart() const {
    OpenedScene opened = open_scene(at("cart.gltf"));
    opened.scene.playback.time = 1.0f;
    return opened;
  }
};

TEST_F(Motion, Version2) {
  const OpenedScene opened = open_scene(at("motion.glimmer"));
  const Scene& scene = opened.scene;
  EXPECT_THAT(opened.warnings, IsEmpty());
  EXPECT_EQ(scene.playback, (Playback{1.0f, "Rise", 2, {TurntableKind::Orbit, 8.0f}, 24.0f, 0.5f}));
  EXPECT_EQ(scene.camera.motion, (CameraMotion{.travel = {1, 0, 0}}));
  EXPECT_EQ(scene.cameras[index_of(scene.cameras, "Whip")].camera.motion,
            (CameraMotion{{0, 0, 1}, {0, 0.1f, 0}, -0.25f}));
  ASSERT_EQ(scene.camera_paths.size(), 3u);
  EXPECT_EQ(scene.camera_paths[2].pacing, Pacing::ConstantSpeed);
  EXPECT_EQ(scene.camera_paths[2].keys.at(1).time, 4.5f);
  EXPECT_EQ(scene.camera_paths[2].keys.at(1).camera.fov, 20.0f);
  EXPECT_EQ(place_of(scene, "Cart"), Vec3(0, 5, 0));
  EXPECT_EQ(place_of(scene, "Parked"), Vec3(0, 0, -3));
  EXPECT_EQ(place_of(scene, "Twin"), Vec3(0, 8, 0));
  EXPECT_THAT(transform_point(local_transform(scene, index_of(scene.nodes, "Ball"), 1.0f), {1, 0, 0}),
              is_near(Vec3(2, 1, 0)));
  round_trip(opened);
}

TEST_F(Motion, WhatIsImportedIsNotWrittenOut) {
  round_trip(open_cart());
  EXPECT_THAT(text_of("saved.glimmer"), HasSubstr(R"("playback": {"time": 1, "path": "Rider"})"));
  EXPECT_THAT(text_of("saved.glimmer"), Not(HasSubstr("keys")));
}

TEST_F(Motion, ACopyPlaysAfterItsOriginalIsDeletedAndAfterAReload) {
  OpenedScene opened = open_cart();
  Scene& scene = opened.scene;
  const uint32_t copy = duplicate_node(scene, 0);
  scene.nodes.edit(copy).name = "Copy";
  scene.nodes.edit(copy).geometry = scene.nodes.edit(copy).material = kNone;
  move_node(scene.nodes.edit(copy), translation({0, 0, 7}));
  reparent_node(
      scene, copy,
      scene.nodes.push_back({.name = "Group", .transform = scaling(Vec3(2.0f)), .id = new_node_id()}));
  remove_node(scene, 0);
  EXPECT_EQ(place_of(round_trip(opened).scene, "Copy"), Vec3(4, 0, 7));
  EXPECT_EQ(place_of(reload_scene(scene, opened.provenance).scene, "Copy"), Vec3(4, 0, 7));
}

TEST_F(Motion, TwoImportsPlayTogetherAndBringTheirPaths) {
  OpenedScene opened = open_cart();
  std::filesystem::copy(at("cart.gltf"), at("wagon.gltf"));
  replace_in("wagon.gltf", "Roll", "Drive");
  replace_in("wagon.gltf", "Cart", "Wagon");
  add_file(opened.scene, opened.provenance, at("wagon.gltf"), {.scale = 2.0f});
  opened.scene.playback.path = 2;  // It has the name of the first.
  const Scene scene = round_trip(opened).scene;
  EXPECT_EQ(clips_of(scene).size(), 3u);
  EXPECT_EQ(place_of(scene, "Cart"), Vec3(4, 0, 0));
  EXPECT_EQ(place_of(scene, "Wagon"), Vec3(8, 0, 0));
  EXPECT_EQ(scene.camera_paths[2].keys.back().camera.eye, Vec3(16, 0, 8));
}

TEST_F(Motion, AnEditedOrDeletedPathOfAnImportStaysSo) {
  OpenedScene opened = open_cart();
  opened.scene.camera_paths.edit(1).keys.resize(2);
  round_trip(opened);
  opened.scene.camera_paths = {};
  opened.scene.playback.path = kNone;
  round_trip(opened);
}

TEST_F(Motion, AnEditOfAMovingNodeTakesItsEndAlongUnlessItGivesOne) {
  folder.write("b.glimmer",
               R"({"glimmer": 2, "nodes": {"Ball": {"end_transform": {"translate": [2, 0, 0]}}}})");
  OpenedScene opened = open_text(R"("imports": {"b": {"file": "b.glimmer",
      "nodes": {"Ball": {"transform": {"translate": [0, 3, 0]}}}}})");
  EXPECT_EQ(local_transform(opened.scene, 0, 1.0f).translation, Vec3(2, 3, 0));
  round_trip(opened);
  opened.scene.nodes.edit(0).end_transform = translation({2, 0, 0});
  round_trip(opened);
  opened.scene.nodes.edit(0).end_transform.reset();
  round_trip(opened);
}

TEST_F(Motion, ATurntableWithoutAPivotTurnsAboutTheMiddle) {
  const OpenedScene opened = open_text(R"("playback": {"turntable": {"kind": "spin"}},
    "nodes": {"Ball": {"shape": {"kind": "sphere"}, "transform": {"translate": [3, 2, 1]}}})");
  EXPECT_THAT(opened.scene.playback.turntable.pivot, is_near(Vec3(3, 2, 1)));
}

TEST_F(Motion, WhatAnImportHasLostIsAWarning) {
  replace_in("cart.gltf", R"("animations")", R"("extras")");
  replace_in("motion.glimmer", R"("path": "Tour")", R"("path": "Rider")");
  const OpenedScene opened = open_scene(at("motion.glimmer"));
  EXPECT_THAT(opened.warnings, ElementsAre(HasSubstr("has no animation"), HasSubstr("no camera path 'Rider'"),
                                           HasSubstr("no clip 'Rise'")));
  round_trip(opened);
  EXPECT_THAT(text_of("saved.glimmer"), HasSubstr(R"("animation": "cart/Cart")"));
}

TEST_F(Motion, Mistakes) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {R"("camera": {"end": {}, "motion": {}})", "either 'end' or 'motion'"},
      {R"("camera": {"end": {"aperture": 1}})", "camera.end.aperture: there is no field"},
      {R"("camera_paths": [{"name": "A", "keys": [{"time": 2}, {"time": 1}]}])", "times must rise"},
      {R"("camera_paths": [{"name": "A", "keys": [{"fov": 2}]}])", "'time' is missing"},
      {R"("playback": {"path": "Tour"})", "there is no camera path 'Tour'"},
      {R"("playback": {"path": 4000000000})", "there is no camera path"},
      {R"("playback": {"fps": 0})", "playback.fps"},
      {R"("playback": {"time": -1})", "playback.time"},
      {R"("playback": {"turntable": {"seconds": 0}})", "playback.turntable.seconds"},
      {R"("nodes": {"A": {"animation": "B"}})", "there is no node 'B'"},
  };
  for (const auto& mistake : mistakes)
    EXPECT_THAT(error_from([&] { open_text(mistake.first); }), HasSubstr(mistake.second));
}

}  // namespace
}  // namespace glimmer
