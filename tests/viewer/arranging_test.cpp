// Moving, grouping and resting several objects; highlights; variants; and what Undo calls a step.
#include "viewer/objects/arranging.h"

#include "glimmer/engine/batch/shots.h"
#include "glimmer/scene/hierarchy.h"
#include "glimmer/scene/subtrees.h"
#include "support/loading.h"
#include "support/stage.h"
#include "viewer/editor/step_names.h"
#include "viewer/materials/presets.h"
#include "viewer/materials/variants.h"
#include "viewer/objects/additions.h"
#include "viewer/objects/markings.h"
#include "viewer/objects/resting.h"

namespace glimmer::viewer {
namespace {

/// A table whose top is at a height of 1, and two cubes of side 0.2 in the air: over it, and beside it.
class Arranging : public testing::Test, protected test::Stage {
 protected:
  Arranging() {
    material({});
    builder.add_mesh("Table", make_box(Vec3(0.5f)), 0, translation({0, 0.5f, 0}) * scaling(Vec3(2.0f)));
    builder.add_mesh("Over", make_box(Vec3(0.2f)), 0, translation({0.2f, 3, 0}));
    builder.add_mesh("Beside", make_box(Vec3(0.2f)), 0, translation({2, 2, 0}));
  }

  uint32_t named(std::string_view name) const {
    return static_cast<uint32_t>(
        std::ranges::distance(scene.nodes.begin(), std::ranges::find(scene.nodes, name, &Node::name)));
  }
  Vec3 place_of(std::string_view name) const { return node_to_world(scene, named(name)).translation; }

  const std::vector<uint32_t> cubes{1, 2};
};

TEST_F(Arranging, ADropEndsOnWhatIsBelow) {
  drop_to_floor(scene, cubes);
  EXPECT_THAT(place_of("Over"), is_near(Vec3(0.2f, 1.1f, 0)));
  scene.nodes.edit(2).transform.translation.y = 7.0f;
  drop_to_floor(scene, std::array{2u});
  EXPECT_THAT(place_of("Beside"), is_near(Vec3(2, 0.1f, 0)));
}

TEST_F(Arranging, WhatIsPlacedOnAWallTouchesIt) {
  place_on_surface(scene, std::array{1u}, {0.5f, 0.3f, 0.1f}, test::kX);
  EXPECT_THAT(place_of("Over"), is_near(Vec3(0.6f, 0.3f, 0.1f)));
}

TEST_F(Arranging, ParentsChangeAndNothingMoves) {
  const uint32_t group = group_nodes(scene, cubes);
  EXPECT_THROW(reparent_nodes(scene, {&group, 1}, named("Over")), std::invalid_argument);
  reparent_nodes(scene, {&group, 1}, named("Table"));
  EXPECT_THAT(place_of("Beside"), is_near(Vec3(2, 2, 0)));
  move_in_world(scene, std::array{named("Table"), named("Over")}, translation(test::kZ));
  EXPECT_THAT(place_of("Over"), is_near(Vec3(0.2f, 3, 1))) << "a child that is selected too moves only once";
  EXPECT_EQ(ungroup_node(scene, scene.nodes[named("Over")].parent).size(), 2u);
  EXPECT_EQ(scene.nodes[named("Over")].parent, named("Table"));
  EXPECT_THAT(place_of("Over"), is_near(Vec3(0.2f, 3, 1)));
}

TEST_F(Arranging, ASectionStaysWithWhatItCuts) {
  reparent_nodes(scene, std::array{named("Over")}, named("Table"));
  const uint32_t section = add_section(scene, named("Table"));
  EXPECT_THROW(group_nodes(scene, {&section, 1}), std::invalid_argument);
  group_nodes(scene, std::array{section, named("Beside")});
  EXPECT_EQ(ungroup_node(scene, named("Table")).size(), 1u);
  EXPECT_EQ(scene.nodes[named("Section")].parent, named("Table"));

  add_section(scene, named("Group"));
  const Scene before = scene;
  EXPECT_THROW(ungroup_node(scene, named("Group")), std::invalid_argument);
  EXPECT_TRUE(scene == before);
}

TEST_F(Arranging, UngroupingLosesNothingOfTheGroups) {
  const uint32_t group = group_nodes(scene, cubes);
  scene.nodes.edit(group).end_transform = translation(test::kX);
  EXPECT_THROW(ungroup_node(scene, group), std::invalid_argument);

  scene.nodes.edit(group).end_transform.reset();
  scene.nodes.edit(group).hidden = true;
  scene.nodes.edit(group).visibility.casts_shadows = false;
  ungroup_node(scene, group);
  EXPECT_TRUE(scene.nodes[named("Over")].hidden);
  EXPECT_EQ(scene.nodes[named("Over")].visibility, Visibility{.casts_shadows = false});
}

TEST_F(Arranging, ADuplicateChangesWithTheVariants) {
  const uint32_t red = material({.base_color = {1, 0, 0}});
  scene.variants.edit(scene.variants.push_back({.name = "Red"})).assignments.push_back({named("Over"), red});
  const uint32_t copy = duplicate_node(scene, named("Over"));
  const uint32_t other = duplicate_node(scene, named("Beside"));
  apply_variant(scene, 0);
  EXPECT_EQ(scene.nodes[copy].material, red);
  EXPECT_EQ(scene.nodes[other].material, 0u);
}

TEST_F(Arranging, AHighlightsLampIsWhereTheCamerasRayIsMirroredTo) {
  scene.camera.eye = {0, 4, 4};
  const uint32_t lamp = builder.place_light({.kind = LightKind::Spot}, {10, 1, 0});
  place_highlight(scene, lamp, {0, 1, 0}, test::kY);
  const Transform placed = node_to_world(scene, lamp);
  EXPECT_THAT(placed.translation, is_near(Vec3(0, 7, -8)));
  EXPECT_THAT(-placed.linear[2], is_near(Vec3(0, -0.6f, 0.8f)));
}

TEST_F(Arranging, EachVariantKeepsItsOwnLookAndGetsAFileOfItsOwn) {
  for (const size_t preset : {0u, 1u}) {
    add_variant(scene, std::array{scene.nodes[1].material});
    dress_in_preset(scene, cubes, material_presets()[preset]);
  }
  scene.variants.edit(1).name = "../red #";
  scene.variants.edit(2).name = ".. RED /";
  const std::vector<Shot> shots = plan_shots(scene, "out/a.png", {.every_variant = true});
  ASSERT_EQ(shots.size(), 3u);
  EXPECT_EQ(material_of(shots[0].scene, 2), MaterialParameters{});
  EXPECT_EQ(material_of(shots[1].scene, 2), material_presets()[0].parameters);
  EXPECT_EQ(material_of(shots[2].scene, 2), material_presets()[1].parameters);
  EXPECT_EQ(shots[1].output, "out/a_---red--.png");
  EXPECT_EQ(shots[2].output, "out/a_---RED--_2.png");
}

TEST_F(Arranging, AStepIsNamedAfterWhatItChanged) {
  const auto name_of = [&](const std::function<void()>& edit) {
    const Scene before = scene;
    edit();
    scene.camera.eye.x += 1.0f;  // The user may have moved about in between.
    return name_step(before, scene);
  };
  EXPECT_EQ(name_of([&] { drop_to_floor(scene, cubes); }), "the move");
  EXPECT_EQ(name_of([&] { group_nodes(scene, cubes); }), "the grouping");
  EXPECT_EQ(name_of([&] { scene.materials.edit(0).parameters.roughness = 0.0f; }), "the change of roughness");
  EXPECT_EQ(name_of([&] { add_section(scene, 0); }), "the addition");
  EXPECT_EQ(name_of([&] { scene.geometries.edit(0) = scene.geometries[1]; }), "the change of shape");
}

}  // namespace
}  // namespace glimmer::viewer
