#include <future>

#include <glimmer/renderer.h>

#include "api_fixture.h"
#include "program_support/program.h"
#include "support/devices.h"

namespace glimmer::api {
namespace {

using test::operator+;  // NOLINT(misc-unused-using-decls): the check overlooks uses of this operator.
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;

using Pixel = std::array<float, 4>;

Pixel middle_of(const Image<float>& image) {
  return image.pixels.at((image.height / 2 * image.width) + (image.width / 2));
}

auto is_near(float red, float green, float blue) {
  constexpr float kRounding = 1e-4f;
  return ElementsAre(FloatNear(red, kRounding), FloatNear(green, kRounding), FloatNear(blue, kRounding),
                     1.0f);
}

Image<float> radiance_of(const Scene& scene, const Device& device) {
  Renderer renderer(scene, device);
  renderer.render();
  return renderer.radiance();
}

/// Expects the same bytes from the library as from `glimmer render` with these arguments.
void expect_the_programs_files(const Scene& scene, const std::string& device,
                               const test::ScratchFolder& folder, const test::Arguments& arguments) {
  Renderer renderer(scene, Device(device));
  renderer.render();
  for (const std::string extension : {".exr", ".png"}) {
    const std::filesystem::path ours = folder.path() / ("library" + extension);
    const std::filesystem::path theirs = folder.path() / ("program" + extension);
    renderer.write(ours);
    const test::Arguments command = test::Arguments{"render", "--device", device, "-o", theirs} + arguments;
    const test::Outcome outcome = test::Process(test::glimmer_command(command), {folder.path()}).wait();
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_TRUE(test::read_whole_file(ours) == test::read_whole_file(theirs)) << extension;
  }
}

GLIMMER_ON_EACH_DEVICE(ApiRenderer);

TEST_P(ApiRenderer, GivesTheProgramsPixelsForASample) {
  Scene scene = Scene::sample("cornell-box");
  scene.set_settings({24, 16, 3, 2, 7, 1.0f, true});
  scene.set_camera(with(with(scene.camera(), &Camera::fov, 50.0f), &Camera::aperture, 0.25f));
  scene.set_environment({.kind = Environment::Kind::Studio});
  expect_the_programs_files(
      scene, GetParam(), {},
      {"cornell-box", "--size", "24x16", "--spp", "3", "--max-depth", "2", "--seed", "7", "--exposure", "1",
       "--denoise", "--fov", "50", "--aperture", "0.25", "--env", "studio"});
}

TEST_P(ApiRenderer, FramesAModelAsTheProgramDoes) {
  const test::ScratchFolder folder;
  test::write_cards(folder);
  Scene scene = Scene::load(folder.path() / "cards.obj");
  scene.set_settings({.width = 8, .height = 24, .samples = 2});
  expect_the_programs_files(scene, GetParam(), folder, {"cards.obj", "--size", "8x24", "--spp", "2"});
}

TEST_P(ApiRenderer, AConvexLambertianBodyShowsItsAlbedoTimesTheSky) {
  Scene scene = load_ball({});
  scene.set_material(0, "base_color", Vec3{0.2f, 0.4f, 0.8f});
  scene.set_environment({.kind = Environment::Kind::Color, .color = {1.0f, 0.5f, 1.0f}, .intensity = 2.0f});
  scene.set_settings(with(scene.settings(), &Settings::samples, 256));
  const Image<float> image = radiance_of(scene, Device(GetParam()));
  ASSERT_EQ(image.width, 12u);
  ASSERT_EQ(image.pixels.size(), 12u * 8u);
  EXPECT_THAT(image.pixels.front(), is_near(2.0f, 1.0f, 2.0f));
  EXPECT_THAT(middle_of(image),
              ElementsAre(FloatNear(0.4f, 0.008f), FloatNear(0.4f, 0.008f), FloatNear(1.6f, 0.032f), 1.0f));
}

TEST_P(ApiRenderer, RowsRunFromTheTopLeft) {
  Scene scene = load_ball({});
  scene.set_material(0, "base_color", Vec3{});
  scene.set_transform(0, {.translation = {-2.5f, 1.6f, 0.0f}});
  Renderer renderer(scene, Device(GetParam()));
  renderer.render();
  EXPECT_THAT(renderer.radiance().pixels.at(0), is_near(0.0f, 0.0f, 0.0f));
  EXPECT_THAT(renderer.radiance().pixels.at(11), is_near(1.0f, 1.0f, 1.0f));
  EXPECT_THAT(renderer.picture().pixels.at(0), ElementsAre(0, 0, 0, 255));
}

TEST_P(ApiRenderer, AnEditGivesWhatAFreshRenderDoes) {
  const Device device(GetParam());
  Scene scene = Scene::sample("cornell-box");
  scene.set_settings({.width = 16, .height = 16, .samples = 2});
  Renderer renderer(scene, device);
  renderer.render();
  const Image<float> before = renderer.radiance();

  scene.set_material(scene.find_material("Red wall"), "metallic", 1.0f);
  scene.set_visible(scene.find_node("Tall block"), false);
  renderer.set_scene(scene);
  EXPECT_EQ(renderer.samples(), 0u);
  renderer.render();
  EXPECT_NE(renderer.radiance().pixels, before.pixels);
  EXPECT_EQ(renderer.radiance().pixels, radiance_of(scene, device).pixels);

  // What has been moved is traced in its own space, where rounding differs.
  scene.set_transform(scene.find_node("Short block"), {.translation = {0.0f, 1.0f, 0.0f}});
  renderer.set_scene(scene);
  renderer.render();
  const Image<float> moved = renderer.radiance();
  const Image<float> fresh = radiance_of(scene, device);
  for (size_t pixel = 0; pixel < fresh.pixels.size(); ++pixel)
    EXPECT_THAT(moved.pixels[pixel], testing::Pointwise(testing::FloatNear(1e-4f), fresh.pixels[pixel]));
}

TEST_P(ApiRenderer, StopsAtTheNoiseLevelOfAScenesFile) {
  const test::ScratchFolder folder;
  folder.write("a.glimmer",
               R"({"glimmer": 3, "environment": {"kind": "sky"}, "nodes": {"a": {"shape": {"kind": "box"}}},
                               "output": {"size": [8, 8], "samples": 100000, "noise": 0.5}})");
  Renderer renderer(Scene::load(folder.path() / "a.glimmer"), Device(GetParam()));
  renderer.render();
  EXPECT_EQ(renderer.samples(), 32u);
}

TEST_P(ApiRenderer, SamplesGrowByStepsAndSurviveWhatLeavesTheLightAlone) {
  const Device device(GetParam());
  Scene scene = load_ball({});
  Renderer renderer(scene, device);
  EXPECT_FALSE(renderer.finished());
  EXPECT_EQ(error_of([&] { renderer.radiance(); }),
            "nothing has been rendered yet, or its samples have since been discarded");
  renderer.step();
  EXPECT_GT(renderer.samples(), 0u);
  renderer.render();
  renderer.step();
  EXPECT_EQ(renderer.samples(), 4u);

  scene.set_settings({.width = 12, .height = 8, .samples = 9, .exposure = 2.0f});
  renderer.set_scene(scene);
  EXPECT_EQ(renderer.samples(), 4u);
  renderer.render();
  EXPECT_EQ(renderer.samples(), 9u);

  scene.set_settings(with(scene.settings(), &Settings::samples, 3));
  renderer.set_scene(scene);
  renderer.render();
  EXPECT_EQ(renderer.samples(), 3u);
  EXPECT_EQ(renderer.radiance().pixels, radiance_of(scene, device).pixels);
}

TEST_P(ApiRenderer, AnImageLightsTheSceneAndIsReadOnlyOnce) {
  const test::ScratchFolder folder;
  const Device device(GetParam());
  Scene scene = load_ball(folder);
  scene.set_visible(0, false);
  scene.set_environment({.kind = Environment::Kind::Color, .color = {0.25f, 0.5f, 4.0f}});
  Renderer renderer(scene, device);
  renderer.render();
  renderer.write(folder.path() / "map.exr");

  scene.set_environment({.kind = Environment::Kind::Image, .image = folder.path() / "map.exr"});
  remove(folder.path() / "map.exr");
  scene.set_environment(with(scene.environment(), &Environment::intensity, 2.0f));
  EXPECT_THAT(middle_of(radiance_of(scene, device)), is_near(0.5f, 1.0f, 8.0f));
}

TEST_P(ApiRenderer, ThreadsCanShareASceneAndADevice) {
  const Device device(GetParam());
  const Scene scene = load_ball({});
  auto other = std::async(std::launch::async, [&] { return radiance_of(scene, device); });
  const Image<float> own = radiance_of(scene, device);
  EXPECT_EQ(own.pixels, other.get().pixels);
}

TEST(ApiFaults, AFileThatCannotBeWrittenIsNamed) {
  const test::ScratchFolder folder;
  Renderer renderer(load_ball(folder), Device("cpu"));
  renderer.render();
  EXPECT_THAT(error_of([&] { renderer.write(folder.path() / "no/ball.png"); }), HasSubstr("no/ball.png"));
  EXPECT_THAT(error_of([&] { renderer.write(folder.path() / "ball.tif"); }), HasSubstr(".png, .jpg or .exr"));
}

TEST(ApiFaults, ADeviceSaysWhyItCannotBeUsed) {
  EXPECT_THAT(error_of([] { return Device("gpu"); }), HasSubstr("expected auto, cpu, cuda or cuda:N"));
  EXPECT_THAT(error_of([] { return Device("cuda:999"); }), HasSubstr("CUDA"));
  EXPECT_THAT(Device("cpu").name(), HasSubstr("CPU"));
  EXPECT_EQ(Device().fallback_reason().empty(), test::gpu().has_value());
}

}  // namespace
}  // namespace glimmer::api
