// Point clouds and true spheres in a .glb.
#include "glimmer/io/gltf/write_glb.h"
#include "glimmer/scene/scene_builder.h"
#include "support/loading.h"

namespace glimmer {
namespace {

using PointExport = Loading;

TEST_F(PointExport, ACloudStaysSmallAndComesBackTheSame) {
  std::string text;
  Random random(1);
  for (int index = 0; index < 2000; ++index)
    text += "v " + std::to_string(random.uniform()) + " " + std::to_string(random.uniform()) + " 0 1 0 0\n";
  const Scene scene = load("a.obj", text + "v nan 0 0").scene;
  EXPECT_THAT(write_glb(folder.path() / "a.glb", scene), IsEmpty());
  EXPECT_LT(file_size(folder.path() / "a.glb"), 2000u * 30u);

  const Scene back = load_scene(folder.path() / "a.glb").scene;
  ASSERT_EQ(summarize(back).shapes, 2000u);
  EXPECT_EQ(point_color(*back.geometries[0], 7), Vec4(1, 0, 0, 1));
  const Bounds before = scene.geometries[0]->primitive_bounds(7);
  const Bounds after = back.geometries[0]->primitive_bounds(7);
  EXPECT_THAT(after.center(), is_near(before.center()));
  EXPECT_NEAR(after.size().x / before.size().x, 1.0f, 0.1f);
}

TEST_F(PointExport, TrueSpheresKeepTheirSize) {
  Scene scene;
  SceneBuilder builder(scene, "test");
  ShapeSet balls;
  for (int index = 0; index < 10; ++index) balls.push_back(make_shape(Sphere{Vec3(index, 0, 0), 0.5f}));
  builder.add_node({.geometry = builder.add_geometry(balls), .material = builder.add_material("", {})});
  write_glb(folder.path() / "a.glb", scene);
  const SceneSummary summary = summarize(load_scene(folder.path() / "a.glb").scene);
  EXPECT_EQ(summary.shapes, 0u);
  EXPECT_LT(distance(summary.bounds.size(), Vec3(10, 1, 1)), 1e-3f);
}

}  // namespace
}  // namespace glimmer
