// Whole images against another renderer's, and the two devices against each other.
#include "glimmer/io/image/read_image.h"
#include "glimmer/io/load_scene.h"
#include "glimmer/io/samples.h"
#include "support/devices.h"
#include "support/files.h"
#include "support/scenes.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(Reference);

void expect_means_within(const FloatImage& image, const FloatImage& reference, float tolerance) {
  const Vec3 ratio = mean_color(image) / mean_color(reference);
  for (int channel = 0; channel < 3; ++channel)
    EXPECT_NEAR(ratio[channel], 1.0f, tolerance) << "channel " << channel;
}

TEST_P(Reference, TheCornellBoxMatchesTungsten) {
  const std::filesystem::path folder = data_path("bench/cornell-box");
  if (!exists(folder)) GTEST_SKIP() << folder << " is not there";
  Scene scene = load_scene(folder / "scene-v4.pbrt").scene;
  scene.output.samples = 16;
  const FloatImage image = shrink(render(device(), scene), 64);
  const FloatImage reference = shrink(std::get<FloatImage>(read_image(folder / "TungstenRender.exr")), 64);
  expect_means_within(image, reference, 0.01f);
  for (size_t block = 0; block < image.pixels.size(); ++block) {
    EXPECT_NEAR(average(image.pixels[block]) / average(reference.pixels[block]), 1.0f, 0.04f)
        << "block " << block;
  }
}

TEST_P(Reference, TheSameSeedGivesTheSameImageAndAnotherGivesAnother) {
  Scene scene = make_showcase();
  scene.output = {{96, 54}, 16};
  const FloatImage image = render(device(), scene);
  EXPECT_TRUE(render(device(), scene).pixels == image.pixels);
  scene.paths.seed = 1;
  EXPECT_GT(relative_error(render(device(), scene), image), 0.01f);
}

TEST(Devices, RenderTheBuiltInScenesAlike) {
  if (!gpu()) GTEST_SKIP() << "there is no GPU";
  for (const SampleScene& sample : sample_scenes()) {
    SCOPED_TRACE(sample.name);
    Scene scene = sample.make();
    scene.output = {{128, 72}, 64};
    const FloatImage on_cpu = render(Device::cpu(), scene);
    const FloatImage on_gpu = render(*gpu(), scene);
    expect_means_within(on_gpu, on_cpu, 0.002f);
    // They draw the same random numbers, so they must be far closer than two seeds are.
    scene.paths.seed = 1;
    EXPECT_LT(relative_error(on_gpu, on_cpu), 0.5f * relative_error(render(*gpu(), scene), on_cpu));
  }
}

}  // namespace
}  // namespace glimmer::test
