// The library keeps the files that a scene was read from, and passes on none from outside unasked.
#include <glimmer/ray_tracer.h>
#include <glimmer/renderer.h>

#include "api_fixture.h"

namespace glimmer::api {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class ApiFiles : public testing::Test {
 protected:
  ApiFiles() {
    Renderer renderer(load_ball(folder));
    renderer.step();
    renderer.write(photo);
    folder.write("download/m.mtl", "newmtl a\nmap_Kd ../photo.png\n");
  }

  const test::ScratchFolder folder;
  const std::filesystem::path photo = folder.path() / "photo.png";
  const std::filesystem::path model = folder.write(
      "download/m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
};

TEST_F(ApiFiles, NoInputIsReplaced) {
  const std::string before = test::read_whole_file(photo);
  Scene scene = Scene::load(model);
  scene.set_settings({.width = 4, .height = 4, .samples = 1});
  Renderer renderer(scene);
  renderer.render();
  EXPECT_THAT(error_of([&] { renderer.write(photo); }), HasSubstr("the scene is read from this file"));
  create_symlink(photo, folder.path() / "link.glb");
  EXPECT_THAT(error_of([&] { scene.save(folder.path() / "link.glb"); }), HasSubstr("the same file as"));
  EXPECT_EQ(test::read_whole_file(photo), before);
}

TEST_F(ApiFiles, AnOutsideImageIsExportedOnlyIfAskedFor) {
  const std::filesystem::path glb = folder.path() / "a.glb";
  EXPECT_THAT(Scene::load(model).save(glb), Contains(HasSubstr("photo.png is left out")));
  EXPECT_THAT(test::read_whole_file(glb), testing::Not(HasSubstr("image/png")));
  Scene::load(model).save(glb, OutsideFiles::Include);
  EXPECT_THAT(test::read_whole_file(glb), HasSubstr("image/png"));
}

TEST_F(ApiFiles, ASceneWithoutItsImportLoadsAndSavesButDoesNotRender) {
  const auto file = folder.write("a.glimmer", R"({"glimmer": 2, "imports": {"a": {"file": "no.obj"}}})");
  const Scene scene = Scene::load(file);
  EXPECT_THAT(scene.missing_imports(), ElementsAre(folder.path() / "no.obj"));
  EXPECT_THAT(scene.save(file), ElementsAre(HasSubstr("no.obj is missing")));
  EXPECT_THAT(error_of([&] { const Renderer renderer(scene); }), HasSubstr("an import is missing"));
  EXPECT_THAT(error_of([&] { const RayTracer tracer(scene); }), HasSubstr("an import is missing"));
  EXPECT_THAT(error_of([&] { scene.save(folder.path() / "a.glb"); }), HasSubstr("an import is missing"));
}

}  // namespace
}  // namespace glimmer::api
