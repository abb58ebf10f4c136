// Blender writes the scene that files/make_scene.py describes.
#include "converting.h"
#include "glimmer/platform/child_process.h"

namespace glimmer {
namespace {

class FromBlender : public Converting {
 protected:
  void SetUp() override {
    const ProcessEnd end = ChildProcess({"blender", "--background", "--factory-startup", "--python-exit-code",
                                         "1", "--python", own_file("make_scene.py"), "--", folder.path()})
                               .finish();
    ASSERT_EQ(end.status, 0) << end.output << end.errors;
  }

  static void expect_its_objects(const Scene& scene) {
    EXPECT_EQ(summarize(scene).triangles, 14u);
    EXPECT_THAT(points_of(scene, "Box"), spans(Vec3(-0.5f, 0, -1), Vec3(0.5f, 3, 1)));
    EXPECT_THAT(points_of(scene, "Box", 1.0f), spans(Vec3(3.5f, 0, -1), Vec3(4.5f, 3, 1)));
    EXPECT_THAT(points_of(scene, "Flap", 0.0f), spans(Vec3(-1, 0, -1), Vec3(1, 0, 1)));
    EXPECT_THAT(points_of(scene, "Flap", 1.0f), spans(Vec3(-1, -1, 0), Vec3(1, 1, 0)));
    const MaterialParameters& paint = material_of(scene, mesh_called(scene, "Box"));
    EXPECT_NEAR(paint.roughness, 0.3f, 1e-4f);
    EXPECT_EQ(paint.metallic, 1.0f);
    EXPECT_EQ(paint.base_color * Vec3(texture_value(scene, paint.texture(TextureSlot::BaseColor), {})),
              Vec3(0, 1, 0));
  }

  static void expect_its_camera_and_light(const Scene& scene) {
    EXPECT_THAT(scene.camera.eye, is_near(Vec3(0, 1, 10)));
    EXPECT_THAT(camera_axes(scene.camera).forward, is_near(Vec3(0, 0, -1)));
    EXPECT_THAT(camera_axes(scene.camera).up, is_near(Vec3(0, 1, 0)));
    EXPECT_NEAR(half_picture_height(scene.camera, 16.0f / 9.0f), 0.5f * 9.0f / 16.0f, 1e-3f);
    ASSERT_EQ(scene.lights.size(), 1u);
    EXPECT_NEAR(scene.lights[0].outer_angle, 30.0f, 1e-2f);
    uint32_t node = 0;
    while (scene.nodes[node].light == kNone) ++node;
    const Transform placement = world_transforms(scene)[node];
    EXPECT_THAT(placement.translation, is_near(Vec3(1, 7, -2)));
    EXPECT_THAT(normalize(placement.linear[2]), is_near(Vec3(0, 1, 0)));
  }
};

TEST_F(FromBlender, FbxHasAllThatTheSceneHad) {
  std::filesystem::remove(folder.path() / "green.png");
  const LoadedScene loaded = load_scene(folder.path() / "a.fbx");
  EXPECT_THAT(loaded.warnings, IsEmpty());
  expect_its_objects(loaded.scene);
  expect_its_camera_and_light(loaded.scene);
  expect_truncations_refused("b.fbx", test::read_whole_file(folder.path() / "a.fbx"));
}

TEST_F(FromBlender, ABlendFileOpensWithoutRunningItsScripts) {
  const LoadedScene loaded = load_scene(folder.path() / "a.blend");
  EXPECT_THAT(loaded.warnings, IsEmpty());
  expect_its_objects(loaded.scene);
  expect_its_camera_and_light(loaded.scene);
  EXPECT_FALSE(exists(folder.path() / "script ran"));
  expect_truncations_refused("b.blend", test::read_whole_file(folder.path() / "a.blend"));

  ChildProcess({"blender", "--background", "--enable-autoexec", folder.path() / "a.blend"}).finish();
  EXPECT_TRUE(exists(folder.path() / "script ran")) << "the file's script would never have run";
}

}  // namespace
}  // namespace glimmer
