#include <set>

#include <gmock/gmock.h>

#include "glimmer/scene/changes.h"
#include "glimmer/scene/mesh_shapes.h"
#include "glimmer/scene/scene_builder.h"
#include "glimmer/scene/subject.h"

namespace glimmer {
namespace {

using testing::ElementsAre;

TEST(SharedVector, AnEditLeavesEarlierCopiesAloneAndIsFoundByComparing) {
  SharedVector<int> original;
  for (int value = 0; value < 1000; ++value) original.push_back(value);
  SharedVector<int> edited = original;
  edited.edit(3) = -1;
  edited.edit(700) = 700;
  edited.edit(999) = -2;
  edited.push_back(5);
  EXPECT_EQ(original[3], 3);
  EXPECT_EQ(original.size(), 1000u);
  EXPECT_THAT(edited.differences(original), ElementsAre(3u, 999u));
}

TEST(SceneChanges, NamesAndDisplaySettingsDoNotChangeTheImage) {
  Scene before;
  SceneBuilder builder(before, "balls");
  for (const char* name : {"Red", "Green", "Blue"})
    builder.add_sphere(name, {}, builder.add_material(name, {}));
  Scene after = before;
  after.materials.edit(0).name = "Renamed";
  after.nodes.edit(1).name = "Renamed";
  after.display.exposure = 2.0f;
  after.output.samples *= 2;
  EXPECT_FALSE(compare_scenes(before, after).image);

  after.materials.edit(2).parameters.roughness = 0.1f;
  const SceneChanges changes = compare_scenes(before, after);
  EXPECT_TRUE(changes.image);
  EXPECT_FALSE(changes.structure);
  EXPECT_THAT(changes.materials, ElementsAre(2u));
}

TEST(SceneBuilder, IdsTellNamesakesApartAndSurviveAnInsertion) {
  const auto ids_of = [](std::initializer_list<const char*> names) {
    Scene scene;
    SceneBuilder builder(scene, "file.glb");
    std::vector<NodeId> ids;
    for (const char* name : names) ids.push_back(scene.nodes[builder.add_node({.name = name})].id);
    return ids;
  };
  const std::vector<NodeId> ids = ids_of({"Leg", "Leg", "Top"});
  EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 3u);
  EXPECT_THAT(ids_of({"Lamp", "Top", "Leg", "Leg"}), ElementsAre(testing::_, ids[2], ids[0], ids[1]));
}

TEST(Geometry, RefusesIndicesAndAttributesThatDoNotFit) {
  Mesh mesh = make_box(Vec3(1.0f));
  mesh.normals.resize(5);
  EXPECT_THROW(Geometry{mesh}, std::invalid_argument);
  mesh.normals.clear();
  mesh.triangles.back().z = 24;
  EXPECT_THROW(Geometry{mesh}, std::invalid_argument);
}

TEST(MaterialFields, EveryTextureSlotBelongsToOneField) {
  std::multiset<TextureSlot> slots;
  for (const MaterialField& field : material_fields()) {
    if (field.slot) slots.insert(*field.slot);
  }
  for (size_t slot = 0; slot < kTextureSlotCount; ++slot)
    EXPECT_EQ(slots.count(static_cast<TextureSlot>(slot)), 1u);
  EXPECT_EQ(clamp_to_ranges({}), MaterialParameters{});
  EXPECT_EQ(clamp_to_ranges({.roughness = NAN, .ior = 9.0f}),
            (MaterialParameters{.roughness = 0.0f, .ior = 4.0f}));
}

TEST(Camera, FramingPutsEveryCornerInThePictureAndOneNearItsEdge) {
  const Bounds bounds{{10, -3, 2}, {14, 9, 3}};
  for (const float aspect : {0.3f, 2.0f}) {
    const Camera camera = default_camera(bounds, aspect);
    const CameraAxes axes = camera_axes(camera);
    float outermost = 0.0f;
    for (int corner = 0; corner < 8; ++corner) {
      const Vec3 offset =
          mix(bounds.lower, bounds.upper, Vec3(corner & 1, (corner >> 1) & 1, corner >> 2)) - camera.eye;
      const float half_height = dot(offset, axes.forward) * std::tan(glm::radians(camera.fov / 2));
      outermost = std::max({outermost, std::abs(dot(offset, axes.up)) / half_height,
                            std::abs(dot(offset, axes.right)) / (half_height * aspect)});
    }
    EXPECT_GT(outermost, 0.8f);
    EXPECT_LT(outermost, 1.0f);
  }
}

TEST(Camera, HasAxesEvenWhenLookingAlongItsUpVector) {
  const CameraAxes axes = camera_axes({.eye = {0, 5, 0}});
  EXPECT_NEAR(dot(cross(axes.right, axes.up), -axes.forward), 1.0f, 1e-6f);
}

TEST(Subject, LeavesOutAHugeGroundSphereAndNothingElse) {
  const auto width_with_ground = [](float radius) {
    Scene scene;
    SceneBuilder builder(scene, "ball");
    const uint32_t material = builder.add_material("Plain", {});
    builder.add_sphere("Ground", {{0, -radius, 0}, radius}, material);
    builder.add_sphere("Ball", {{0, 1, 0}, 1.0f}, material);
    return subject_bounds(scene).size().x;
  };
  EXPECT_NEAR(width_with_ground(1000.0f), 2.0f, 1e-3f);
  EXPECT_NEAR(width_with_ground(10.0f), 20.0f, 1e-3f);
}

}  // namespace
}  // namespace glimmer
