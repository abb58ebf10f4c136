#include <gmock/gmock.h>

#include "glimmer/device/open_device.h"
#include "glimmer/scene/animation.h"
#include "glimmer/scene/hierarchy.h"
#include "glimmer/scene/subject.h"
#include "glimmer/scene/subtrees.h"
#include "support/scenes.h"
#include "viewer/objects/additions.h"
#include "viewer/objects/object_edits.h"
#include "viewer/objects/outliner_rows.h"

namespace glimmer::viewer {
namespace {

using testing::ElementsAre;

constexpr uint32_t kRoom = 0;
constexpr uint32_t kTable = 1;
constexpr uint32_t kLamp = 2;
constexpr uint32_t kTop = 3;
constexpr uint32_t kLeg = 4;
constexpr uint32_t kShade = 5;
constexpr uint32_t kBulb = 6;

/// Children are not next to their parents, as after edits.
Scene furnished_room() {
  Scene scene;
  SceneBuilder builder(scene, "room");
  const uint32_t box = builder.add_geometry(make_box(Vec3(1.0f)));
  const uint32_t paint = builder.add_material("Paint", {});
  builder.add_node({"Room", kNone, scaling(Vec3(2.0f))});
  builder.add_node({"Table", kRoom});
  builder.add_node({"Lamp", kRoom});
  builder.add_node({"Top", kTable, translation({0, 3, 0}), box, paint});
  builder.add_node({"Table leg", kTable, {}, box, paint});
  builder.add_node({"Shade", kLamp, {}, box, paint});
  builder.add_node({.name = "Bulb", .parent = kLamp, .light = builder.add_light({})});
  return scene;
}

std::vector<uint32_t> listed(OutlinerRows& rows, const Scene& scene, std::string_view search = "") {
  rows.update(scene, search);
  std::vector<uint32_t> nodes;
  for (const OutlinerRows::Row& row : rows.rows()) nodes.push_back(row.node);
  return nodes;
}

TEST(ObjectEdits, PuttingBackKeepsTheIndicesOfASceneThatWasRenumbered) {
  Scene scene = furnished_room();
  const SavedTransform start = save_transform(scene.nodes[kShade]);
  remove_node(scene, kTable);
  Node& shade = scene.nodes.edit(2);
  ASSERT_EQ(shade.id, start.id);
  const Node renumbered = shade;
  move_node(shade, translation({1, 2, 3}));
  restore_transform(shade, start);
  EXPECT_EQ(shade, renumbered);
  EXPECT_EQ(scene.nodes[shade.parent].name, "Lamp");
}

TEST(ObjectEdits, IsolatingKeepsTheLightsAndShowAllUndoesIt) {
  Scene scene = furnished_room();
  scene.nodes.edit(kTable).hidden = true;
  isolate(scene, {kTop});
  EXPECT_THAT(hidden_nodes(scene), ElementsAre(false, false, false, false, true, true, false));
  show_all(scene);
  EXPECT_EQ(scene.nodes, furnished_room().nodes);
}

TEST(ObjectEdits, ADuplicateMovesInTheWorldAndHasItsOwnNameAndLight) {
  Scene scene = furnished_room();
  const uint32_t copy = duplicate(scene, kLamp, {4, 0, 0});
  EXPECT_EQ(scene.nodes[copy].name, "Lamp 2");
  EXPECT_EQ(node_to_world(scene, copy + 2).translation, Vec3(4, 0, 0));
  EXPECT_NE(scene.nodes[copy + 2].light, scene.nodes[kBulb].light);
  EXPECT_EQ(scene.nodes[copy + 1].material, scene.nodes[kShade].material);
  EXPECT_EQ(unused_name(scene, "Lamp 2"), "Lamp 3");
}

TEST(ObjectEdits, ASpotIsAimedInTheWorld) {
  Scene scene = furnished_room();
  EXPECT_FALSE(can_aim(scene, kBulb));
  scene.lights.edit(0).kind = LightKind::Spot;
  scene.nodes.edit(kLamp).transform = translation({0, 2, 0}) * rotation({1, 1, 0}, 70.0f);
  ASSERT_TRUE(can_aim(scene, kBulb));
  aim(scene, kBulb, {3, 0, 0});
  EXPECT_LT(distance(-node_to_world(scene, kBulb).linear[2], 2.0f * Vec3(0.6f, -0.8f, 0.0f)), 1e-5f);
}

TEST(ObjectEdits, AGroupsBoundsAreThoseOfItsPartsInItsOwnSpace) {
  const Bounds bounds = local_bounds(furnished_room(), kTable);
  EXPECT_LT(distance(bounds.lower, Vec3(-0.5f)) + distance(bounds.upper, Vec3(0.5f, 3.5f, 0.5f)), 1e-4f);
}

TEST(OutlinerRows, OpenRevealAndSearch) {
  Scene scene = furnished_room();
  OutlinerRows rows;
  EXPECT_THAT(listed(rows, scene), ElementsAre(kRoom, kTable, kLamp));
  rows.toggle(kTable);
  rows.reveal(kBulb);
  EXPECT_THAT(listed(rows, scene), ElementsAre(kRoom, kTable, kTop, kLeg, kLamp, kShade, kBulb));
  EXPECT_THAT(listed(rows, scene, "tABLE"), ElementsAre(kTable, kLeg));
  scene.nodes.edit(kTable).name = "Desk";
  scene.nodes.edit(kTable).hidden = true;
  ASSERT_THAT(listed(rows, scene, "tABLE"), ElementsAre(kLeg));
  EXPECT_FALSE(rows.rows()[0].is_shown);
}

TEST(OutlinerRows, AHundredThousandNodesMayBeFlatOrNested) {
  constexpr uint32_t kCount = 100'000;
  for (const bool is_nested : {false, true}) {
    Scene scene;
    for (uint32_t node = 0; node < kCount; ++node)
      scene.nodes.push_back(
          {.name = std::to_string(node), .parent = is_nested ? node - 1 : kNone, .id = node});
    OutlinerRows rows;
    ASSERT_EQ(listed(rows, scene).size(), kCount);
    EXPECT_EQ(rows.rows().back().depth, is_nested ? kCount - 1 : 0);
    EXPECT_THAT(listed(rows, scene, "99999"), ElementsAre(99999));
  }
}

/// A white wall, faced by a camera, in the dark.
Scene dark_wall(float scale) {
  Scene scene = test::scene_of(make_quad(Vec3(0.0f), {4 * scale, 0, 0}, {0, 4 * scale, 0}));
  scene.materials.edit(0).parameters = lambert(Vec3(1.0f));
  scene.environment.kind = EnvironmentKind::None;
  scene.camera = {.eye = {0, 0, 5 * scale}};
  scene.output = {{33, 33}, 32};
  return scene;
}

TEST(Additions, EveryLightShowsAtTheFocusWhateverTheScaleAndExposure) {
  const Device device = open_device(parse_device_choice("cpu").value()).device;
  for (const auto& [scale, exposure] : {std::pair{0.01f, 0.0f}, {300.0f, -6.0f}}) {
    for (const ObjectKind kind : {ObjectKind::PointLight, ObjectKind::SpotLight, ObjectKind::Sun,
                                  ObjectKind::RectangleLight, ObjectKind::SphereLight}) {
      Scene scene = dark_wall(scale);
      const PlacementContext context{{scene.camera, scene.output.size}, Vec3(0.0f), exposure};
      const Vec3 place = scene.nodes[add_object(scene, kind, context)].transform.translation;
      const float shown = test::render(device, scene).at(16, 16).y * std::exp2(exposure);
      EXPECT_NEAR(shown, 0.8f * normalize(place).z, 0.05f) << kObjectKindNames[static_cast<size_t>(kind)];
    }
  }
}

TEST(Additions, ALightDoesNotBurnOutWhatIsLitAlready) {
  const Device device = open_device(parse_device_choice("cpu").value()).device;
  for (const float sky : {0.3f, 0.75f}) {
    Scene scene = dark_wall(1.0f);
    scene.environment = {.kind = EnvironmentKind::Color, .intensity = sky};
    const uint8_t shown = to_byte(linear_to_srgb(sky));
    ByteImage picture(scene.output.size, {shown, shown, shown});
    picture.at(16, 16) = {255, 255, 255};  // A highlight.
    add_object(scene, ObjectKind::PointLight,
               {.view = {scene.camera, scene.output.size}, .brightness = center_brightness(picture)});
    EXPECT_THAT(test::render(device, scene).at(16, 16).y,
                testing::AllOf(testing::Gt(sky + 0.1f), testing::Lt(1.0f)));
  }
}

TEST(Additions, ARectangleLightIsOutOfViewAndShortOfTheCeiling) {
  for (const float fov : {10.0f, 40.0f, 90.0f}) {
    for (const ImageSize size : {ImageSize{160, 90}, ImageSize{90, 160}}) {
      Scene scene = dark_wall(1.0f);
      scene.camera.fov = fov;
      PlacementContext context{{scene.camera, size}};
      const Ray way = context.view.ray(light_pixel(ObjectKind::RectangleLight, size));
      context.obstacle = way.origin + 2.0f * way.direction;
      const Node lamp = scene.nodes[add_object(scene, ObjectKind::RectangleLight, context)];
      for (const Vec3 corner : scene.geometries[lamp.geometry]->as<Mesh>()->positions) {
        EXPECT_LT(context.view.pixel(transform_point(lamp.transform, corner))->y, 0.0f) << fov;
        EXPECT_LT(transform_point(lamp.transform, corner).y, context.obstacle->y) << fov;
      }
    }
  }
}

TEST(ObjectEdits, AnAnimatedNodeOnATurntableGoesWhereItIsDraggedAndTakesItsEndAlong) {
  const Track sway{.clip = std::make_shared<const Clip>(Clip{"Sway", 2.0f, true}),
                   .translation = {.times = {0, 2}, .values = {0, 0, 0, 4, 0, 0}},
                   .rotation = {.times = {0, 2}, .values = {0, 0, 0, 1, 0, 0, 0.6f, 0.8f}}};
  Scene scene;
  scene.nodes.push_back(
      {.end_transform = translation({0, 1, 0}),
       .animation = std::make_shared<const NodeAnimation>(NodeAnimation{.tracks = {sway}})});
  scene.playback = {.time = 1.0f, .turntable = {TurntableKind::Spin}};
  const PosedTransform stance = posed_transform(scene, 0);
  const Vec3 tip(1, 2, 3);
  ASSERT_LT(distance(transform_point(stance.parent * stance.local, tip),
                     transform_point(node_to_world(scene, 0), tip)),
            1e-5f);

  const Transform dragged = translation({1, 0, 2}) * rotation({1, 0, 0}, 90.0f) * stance.local;
  move_posed_node(scene.nodes.edit(0), stance.local, dragged);
  EXPECT_LT(
      distance(transform_point(node_to_world(scene, 0), tip), transform_point(stance.parent * dragged, tip)),
      1e-5f);
  EXPECT_LT(distance(scene.nodes[0].end_transform->translation, Vec3(1, 0, 3)), 1e-5f);
}

TEST(Additions, AShapeIsInFrontOfTheFocusAndTheGroundUnderTheSubject) {
  Scene scene = dark_wall(10.0f);
  const PlacementContext context{{scene.camera, scene.output.size}};
  for (const ObjectKind kind : {ObjectKind::Sphere, ObjectKind::Box}) {
    const uint32_t node = add_object(scene, kind, context);
    const Bounds box = transform_bounds(scene.nodes[node].transform, local_bounds(scene, node));
    EXPECT_GT(box.lower.z, 0.0f);
    EXPECT_THAT(box.size().y / context.view.pixel_size(box.center()), testing::FloatNear(7.0f, 2.0f));
  }
  const Bounds subject = subject_bounds(scene);
  EXPECT_EQ(scene.nodes[add_object(scene, ObjectKind::Ground, context)].transform.translation.y,
            subject.lower.y);
  EXPECT_EQ(subject_bounds(scene).size(), subject.size()) << "framing must not take in the ground";
}

TEST(Additions, FogDimsTheSubjectAndACloudHidesIt) {
  for (const auto& [kind, lowest, highest] :
       {std::tuple(ObjectKind::Fog, 0.6f, 0.99f), {ObjectKind::Cloud, 0.0f, 0.2f}}) {
    Scene scene = dark_wall(10.0f);
    scene.materials.edit(0).parameters = emitter(Vec3(1.0f));
    scene.paths.max_depth = 0;
    add_object(scene, kind, {{scene.camera, scene.output.size}});
    scene.camera.fov = 1.0f;
    EXPECT_THAT(test::mean_color(test::render(Device::cpu(), scene)).x,
                testing::AllOf(testing::Ge(lowest), testing::Le(highest)));
  }
}

}  // namespace
}  // namespace glimmer::viewer
