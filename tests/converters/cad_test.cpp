// pins.step is in inches. Its assembly "Pair" has two instances of "Pin", 5 inches apart along x. That is a
// blue cylinder along z, 1 inch wide and 2 long, with a red top. pin.igs holds one pin, all blue.
#include "converting.h"

namespace glimmer {
namespace {

using Cad = Converting;
constexpr float kPinRadius = 0.0127f;

TEST_F(Cad, AnAssemblyKeepsItsNamesInstancesAndColours) {
  const auto [scene, warnings, has_camera, read_as] = load_scene(own_file("pins.step"));
  EXPECT_THAT(warnings, IsEmpty());
  const Bounds box = box_of(points_of(scene, "Pair"));
  EXPECT_LT(distance(box.lower, Vec3(-kPinRadius, 0, -kPinRadius)), 5e-5f);
  EXPECT_LT(distance(box.upper, Vec3(0.127f + kPinRadius, 0.0508f, kPinRadius)), 5e-5f);
  EXPECT_EQ(scene.nodes[node_called(scene, "Pin")].parent, node_called(scene, "Pair"));
  EXPECT_EQ(scene.geometries.size(), 2u);
  EXPECT_EQ(summarize(scene).instances, 4u);
  const std::vector<Transform> to_world = world_transforms(scene);
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].geometry == kNone) continue;
    const bool is_top =
        transform_bounds(to_world[node], box_of(mesh_of(scene, node).positions)).lower.y > 0.05f;
    EXPECT_THAT(material_of(scene, node).base_color, is_near(is_top ? Vec3(1, 0, 0) : Vec3(0, 0, 1)));
  }
}

TEST_F(Cad, NormalsAreThoseOfTheTrueSurfaceAndFacesAreWoundOutward) {
  for (const char* name : {"pins.step", "pin.igs"}) {
    const Scene scene = load_scene(own_file(name), {.fineness = 0.25f}).scene;
    for (const auto& geometry : scene.geometries) {
      const Mesh& mesh = *geometry->as<Mesh>();
      for (size_t face = 0; face < mesh.triangles.size(); ++face) {
        const auto [a, b, c] = mesh.triangle(face);
        const Vec3 exact =
            a.z == b.z && b.z == c.z ? Vec3(0, 0, a.z > 1 ? 1 : -1) : normalize(Vec3(a.x, a.y, 0));
        EXPECT_THAT(mesh.normals[mesh.triangles[face].x], is_near(exact)) << name;
        EXPECT_GT(dot(cross(b - a, c - a), exact), 0.0f) << name;
      }
    }
  }
}

TEST_F(Cad, TwiceTheFinenessGivesTwiceTheSegments) {
  const auto triangles = [](float fineness) {
    return static_cast<double>(
        summarize(load_scene(own_file("pins.step"), {.fineness = fineness}).scene).triangles);
  };
  EXPECT_NEAR(triangles(2.0f) / triangles(1.0f), 2.0, 0.1);
}

TEST_F(Cad, IgesHasItsColourAndSize) {
  const Scene scene = load_scene(own_file("pin.igs")).scene;
  EXPECT_NEAR(box_of(points_of(scene)).upper.y, 0.0508f, 1e-6f);
  EXPECT_THAT(material_of(scene, mesh_called(scene, "")).base_color, is_near(Vec3(0, 0, 1)));
}

TEST_F(Cad, FilesAsPeopleSaveThemGiveTheSameModel) {
  for (const std::string name : {"pins.step", "pin.igs"}) {
    const std::string clean = test::read_whole_file(own_file(name));
    std::string with_returns;
    for (const char letter : clean) with_returns += letter == '\n' ? "\r\n" : std::string(1, letter);
    const std::vector<Vec3> expected = points_of(load(name, clean).scene);
    for (const std::string& text : {with_returns, "\xEF\xBB\xBF" + clean, clean + "\n\n"})
      EXPECT_EQ(points_of(load("Größe $(x) " + name, text).scene), expected) << name;
  }
}

TEST_F(Cad, TruncatedFilesAreRefused) {
  for (const char* name : {"pins.step", "pin.igs"})
    expect_truncations_refused(name, test::read_whole_file(own_file(name)));
}

}  // namespace
}  // namespace glimmer
