// Reversed and coincident faces, as CAD programs and SketchUp export them. Under a white sky, a flat matte
// wall shows exactly its own colour in every sample, so a single ray that goes astray is seen.
#include <sstream>

#include "support/devices.h"
#include "support/loading.h"
#include "support/scenes.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(CadFaces);

constexpr Vec3 kRed{0.75f, 0.25f, 0.25f};
constexpr Vec3 kBlue{0.25f, 0.25f, 0.75f};

/// Upright; askew; and askew, in millimetres and off the origin.
std::array<Transform, 3> placements() {
  const Transform askew = rotation({1, 2, 3}, 40.0f);
  return {Transform{}, askew, translation({9000, 2000, -4000}) * scaling(Vec3(3000.0f)) * askew};
}

/// A square in the plane z = 0, written to six digits, as exporters do.
Scene load_wall(const std::string& faces, const Transform& placement) {
  std::ostringstream text;
  text << "mtllib a.mtl\nvn 0 0 0\n";
  for (const Vec3 corner : {Vec3(-1, -1, 0), Vec3(1, -1, 0), Vec3(1, 1, 0), Vec3(-1, 1, 0)}) {
    const Vec3 point = transform_point(placement, corner);
    text << "v " << point.x << " " << point.y << " " << point.z << "\n";
  }
  const ScratchFolder folder;
  folder.write("a.mtl", "newmtl red\nKd 0.75 0.25 0.25\nnewmtl blue\nKd 0.25 0.25 0.75\n");
  return load_scene(folder.write("a.obj", text.str() + "usemtl red\n" + faces)).scene;
}

void expect_sides(const Device& device, const std::string& faces, Vec3 front, Vec3 back) {
  for (const Transform& placement : placements()) {
    Scene scene = load_wall(faces, placement);
    scene.environment = {.kind = EnvironmentKind::Color};
    scene.output = {{32, 32}, 4};
    for (const float side : {1.0f, -1.0f}) {
      scene.camera = {.eye = transform_point(placement, {0.5f, 0.3f, 5.0f * side}),
                      .target = placement.translation,
                      .fov = 14.0f};
      const Vec3 expected = side > 0.0f ? front : back;
      const auto is_wrong = [&](Vec4 pixel) { return distance(Vec3(pixel), expected) > 0.01f; };
      EXPECT_EQ(std::ranges::count_if(render(device, scene).pixels, is_wrong), 0)
          << faces << "\nseen from " << scene.camera.eye.x << " " << scene.camera.eye.y << " "
          << scene.camera.eye.z;
    }
  }
}

TEST_P(CadFaces, ReversedOnesLookLikeTheRest) {
  expect_sides(device(), "f 1 2 3\nf 4 3 1", kRed, kRed);
  expect_sides(device(), "s 1\nf 1 2 3\nf 4 3 1", kRed, kRed);
  expect_sides(device(), "f 1//1 2//1 3//1\nf 4//1 3//1 1//1", kRed, kRed);
}

TEST_P(CadFaces, DuplicatesDoNotShadowEachOther) {
  expect_sides(device(), "f 1 2 3 4\nf 1 2 3 4", kRed, kRed);
  expect_sides(device(), "f 1 2 3 4\nf 2 3 4 1", kRed, kRed);
  expect_sides(device(), "f 1 2 3 4\ng copy\nf 2 3 4 1", kRed, kRed);
  expect_sides(device(), "s 1\nf 1 2 3 4\nf 4 3 2 1", kRed, kRed);
}

TEST_P(CadFaces, BackToBackEachSideShowsItsOwnMaterial) {
  expect_sides(device(), "f 1 2 3 4\nusemtl blue\nf 1 4 3 2", kRed, kBlue);
  expect_sides(device(), "f 1 2 3\nf 1 3 4\nusemtl blue\nf 4 3 2\nf 4 2 1", kRed, kBlue);
}

}  // namespace
}  // namespace glimmer::test
