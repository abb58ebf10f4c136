// Mip-mapping must calm the first samples, and leave the converged picture as it is.
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(MipMaps);

/// A card of black and white texels that fills a view of 32x32 pixels, directly or in a mirror.
Scene chequers(uint32_t side, uint32_t texels_in_square, bool in_mirror = false) {
  ByteImage image({side, side});
  for (uint32_t index = 0; index < image.pixels.size(); ++index) {
    const uint8_t grey =
        (index % side / texels_in_square + index / side / texels_in_square) % 2 == 0 ? 0 : 255;
    image.pixels[index] = {grey, grey, grey, 255};
  }
  Stage stage;
  MaterialParameters card{.base_color = Vec3(1.0f), .unlit = true};
  card.texture(TextureSlot::BaseColor).texture =
      stage.builder.add_texture({"", std::make_shared<const AnyImage>(image)});
  stage.builder.add_mesh("", make_quad(Vec3(0.0f), kX, kY), stage.material(card), scaling(Vec3(8.5f)));
  stage.scene.camera = {.eye = 4.0f * kZ, .fov = 90.0f};
  if (in_mirror) {
    stage.builder.add_mesh("", make_quad(2.1f * kZ, kY, kX), stage.material(metal(Vec3(1.0f), 0.0f)));
    stage.scene.camera = {.eye = 2.0f * kZ, .target = 3.0f * kZ, .fov = 90.0f};
  }
  stage.scene.output = {{32, 32}, 1};
  return stage.scene;
}

TEST_P(MipMaps, OneSampleOfFineDetailIsItsMeanInLinearLight) {
  for (const bool in_mirror : {false, true}) {
    Scene scene = chequers(512, 2, in_mirror);
    scene.output.size = {in_mirror ? 16u : 32u, in_mirror ? 16u : 32u};
    for (const Vec4 pixel : render(device(), scene).pixels) ASSERT_NEAR(pixel.x, 0.5f, 0.01f) << in_mirror;
  }
}

TEST_P(MipMaps, TheConvergedPictureKeepsItsSharpnessAndItsMean) {
  Scene scene = chequers(512, 32);
  scene.output.samples = 256;
  const FloatImage filtered = render(device(), scene);
  scene.paths.integrator = Integrator::Plain;
  const FloatImage sharp = render(device(), scene);
  const auto contrast = [](const FloatImage& image) {
    return relative_error(image, FloatImage(image.size, Vec4(0.5f)));
  };
  EXPECT_NEAR(contrast(filtered) / contrast(sharp), 1.0f, 0.01f);
  EXPECT_NEAR(mean_color(filtered).x, mean_color(sharp).x, 0.001f);
}

}  // namespace
}  // namespace glimmer::test
