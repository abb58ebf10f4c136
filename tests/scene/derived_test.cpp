// Sections and labels, by the volumes and areas that they leave.
#include <gtest/gtest.h>

#include "glimmer/math/frame.h"
#include "glimmer/scene/derived/derived_geometry.h"
#include "glimmer/scene/mesh_shapes.h"
#include "glimmer/scene/scene_builder.h"

namespace glimmer {
namespace {

float area_of(const Mesh& mesh) {
  double total = 0.0;
  for (uint32_t index = 0; index < mesh.triangles.size(); ++index)
    total += 0.5 * length(mesh.triangle(index).scaled_normal());
  return static_cast<float>(total);
}

/// It is measured from a point outside, so a hole or a face that is inside out would change it.
float volume_of(const Mesh& mesh) {
  double total = 0.0;
  for (uint32_t index = 0; index < mesh.triangles.size(); ++index)
    total += dot(mesh.triangle(index).a - Vec3(3, 5, 7), mesh.triangle(index).scaled_normal()) / 6.0;
  return static_cast<float>(total);
}

class Derived : public testing::Test {
 protected:
  Derived() { builder.add_mesh("Part", make_box(Vec3(2.0f)), builder.add_material("Paint", {})); }

  void shape_part(Mesh mesh) { scene.geometries.edit(0) = std::make_shared<const Geometry>(std::move(mesh)); }

  uint32_t add(const Recipe& recipe, const Transform& transform = {}) {
    return builder.add_node({"Tool", 0, transform, scene.geometries.push_back(make_geometry(recipe)), 0});
  }

  SharedGeometry result(uint32_t node) {
    const Scene made = derived.apply(scene);
    return made.geometries[made.nodes[node].geometry];
  }
  Mesh mesh(uint32_t node) { return *result(node)->as<Mesh>(); }

  Scene scene;
  SceneBuilder builder{scene, "test"};
  DerivedGeometry derived;
};

TEST_F(Derived, ACutCubeIsClosedAgain) {
  const uint32_t section = add(SectionRecipe{}, translation({0, 0, 0.5f}));
  EXPECT_NEAR(volume_of(mesh(0)), 6.0f, 1e-4f);
  EXPECT_NEAR(area_of(mesh(0)), 20.0f, 1e-4f);
  scene.nodes.edit(section).hidden = true;
  EXPECT_EQ(result(0), scene.geometries[0]);
}

TEST_F(Derived, ACutAcrossACubesDiagonalIsAHexagon) {
  const Frame axes = frame_about(normalize(Vec3(1.0f)));
  const uint32_t section = add(SectionRecipe{.caps = Caps::Material}, {Mat3(axes.x, axes.y, axes.z)});
  EXPECT_NEAR(area_of(mesh(section)), 3.0f * std::sqrt(3.0f), 1e-4f);
  EXPECT_NEAR(area_of(mesh(0)), 12.0f, 1e-4f);
}

TEST_F(Derived, GlassKeepsItsOwnCaps) {
  scene.materials.edit(0).parameters.transmission = 1.0f;
  add(SectionRecipe{.caps = Caps::Material});
  EXPECT_NEAR(volume_of(mesh(0)), 4.0f, 1e-4f);
}

TEST_F(Derived, WedgesAndSeveralPlanesLeaveWhatTheyShould) {
  add(SectionRecipe{.wedge = true}, translation({0.5f, 0, 0}));
  EXPECT_NEAR(volume_of(mesh(0)), 7.0f, 1e-4f);
  add(SectionRecipe{}, {Mat3(Vec3(1, 0, 0), Vec3(0, 0, -1), Vec3(0, 1, 0)), {0, 0.5f, 0}});
  EXPECT_NEAR(volume_of(mesh(0)), 0.75f * 7.0f, 1e-4f);
}

TEST_F(Derived, AHollowStaysOpenInTheCap) {
  Mesh hollow = make_box(Vec3(1.0f));
  for (UVec3& corners : hollow.triangles) std::swap(corners.x, corners.y);
  append_mesh(hollow, make_box(Vec3(2.0f)));
  shape_part(hollow);
  add(SectionRecipe{});
  EXPECT_NEAR(volume_of(mesh(0)), 3.5f, 1e-4f);
}

TEST_F(Derived, ACutThroughVerticesHalvesARing) {
  scene.geometries.edit(0) = make_geometry(TorusRecipe{});
  const float whole = volume_of(mesh(0));
  add(SectionRecipe{});
  EXPECT_NEAR(volume_of(mesh(0)), 0.5f * whole, 1e-3f * whole);
}

TEST_F(Derived, ASheetGetsNoCap) {
  shape_part(make_quad(Vec3(0.0f), {0, 0, 2}, {2, 0, 0}));
  add(SectionRecipe{});
  EXPECT_NEAR(area_of(mesh(0)), 2.0f, 1e-5f);
}

TEST_F(Derived, MovingAPartWithItsToolsMakesNothingAnew) {
  const uint32_t label = add(LabelRecipe{}, translation({0, 0, 1}));
  add(SectionRecipe{.wedge = true});
  const std::pair before(result(0), result(label));
  scene.nodes.edit(0).transform = translation({0.1f, 20, 3});
  EXPECT_EQ(std::pair(result(0), result(label)), before);
}

TEST_F(Derived, RoundedEdgesMakeAPrismARoundBarWithFlatEnds) {
  Mesh bar;
  for (int side = 0; side < 24; ++side) {
    const Vec2 a = unit_circle(side / 24.0f);
    const Vec2 b = unit_circle((side + 1) % 24 / 24.0f);
    append_mesh(bar, {{{a, 0}, {b, 0}, {b, 5}, {a, 5}, {0, 0, 5}}, {{0, 1, 2}, {0, 2, 3}, {3, 2, 4}}});
  }
  shape_part(bar);
  EXPECT_TRUE(mesh(0).normals.empty());
  scene.materials.edit(0).parameters.edge_radius = 0.01f;
  const Mesh round = mesh(0);
  for (uint32_t index = 0; index < round.triangles.size(); ++index) {
    const uint32_t vertex = round.triangles[index].y;
    const Vec3 expected = index % 3 == 2 ? Vec3(0, 0, 1) : Vec3(Vec2(round.positions[vertex]), 0.0f);
    EXPECT_LT(distance(round.normals[vertex], expected), 1e-4f);
  }
}

TEST_F(Derived, ALabelCoversOnlyTheFaceUnderIt) {
  // Half of it hangs over the edge, and it is deep enough to reach the cube's back.
  const Mesh patch = mesh(add(LabelRecipe{{1.0f, 0.5f}, 5.0f}, translation({1, 0, 1})));
  EXPECT_NEAR(area_of(patch), 0.25f, 1e-5f);
  for (size_t vertex = 0; vertex < patch.positions.size(); ++vertex) {
    const Vec3 point = patch.positions[vertex];
    EXPECT_TRUE(point.z > 0.0f && point.z < 1e-3f) << point.z;
    EXPECT_LT(distance(patch.uvs[0][vertex], Vec2(0.5f + point.x, 0.5f - 2.0f * point.y)), 1e-6f);
  }
}

TEST_F(Derived, ALabelFollowsACurve) {
  shape_part(make_surface(512, 1, [](float u, float v) {
    return Vec3(std::sin(2.0f * kPi * u), 4.0f * v - 2.0f, std::cos(2.0f * kPi * u));
  }));
  // A chord as long as the radius spans a sixth of the circle.
  EXPECT_NEAR(area_of(mesh(add(LabelRecipe{}, translation({0, 0, 1})))), kPi / 3.0f, 1e-4f);
}

}  // namespace
}  // namespace glimmer
