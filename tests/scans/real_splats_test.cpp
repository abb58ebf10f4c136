// Captures from the folder of real scenes.
#include "glimmer/io/load_scene.h"
#include "rasteriser.h"
#include "support/devices.h"
#include "support/files.h"
#include "support/scenes.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(RealSplats);

double peak_signal_to_noise(const FloatImage& traced, const Image<Vec3>& drawn) {
  double squares = 0.0;
  for (size_t pixel = 0; pixel < drawn.pixels.size(); ++pixel) {
    const Vec3 shown = linear_to_srgb(min(Vec3(traced.pixels[pixel]), Vec3(1.0f)));
    squares += length_squared(shown - min(drawn.pixels[pixel], Vec3(1.0f)));
  }
  return 10.0 * std::log10(3.0 * static_cast<double>(drawn.pixels.size()) / squares);
}

TEST_P(RealSplats, LookAsASortingRasteriserDrawsThem) {
  if (!exists(data_path("formats/splats"))) GTEST_SKIP() << "there are no real splats";
  for (const char* name : {"plant.splat", "guitar.compressed.ply", "fourth_st.spz", "train-1000.ply"}) {
    Scene scene = load_scene(data_path("formats/splats") / name).scene;
    scene.environment = {};
    // Most of the difference is in splats that are thinner than a pixel, which the rasteriser widens.
    scene.output = {{480, 640}, device().is_cuda() ? 256u : 32u};
    scene.paths.integrator = Integrator::Plain;
    const double decibels =
        peak_signal_to_noise(render(device(), scene), rasterise_splats(scene, Vec3(0.0f)));
    RecordProperty(name, std::to_string(decibels));
    EXPECT_GT(decibels, 30.0) << name;
  }
}

}  // namespace
}  // namespace glimmer::test
