#include "glimmer/io/gltf/write_glb.h"
#include "glimmer/io/samples.h"
#include "support/loading.h"
#include "support/scenes.h"

namespace glimmer {
namespace {

class ExportedPicture : public Loading {
 protected:
  /// Exporting may change the picture no more than another seed does.
  void expect_the_same_within_noise(Scene scene) {
    scene.output = {.size = {48, 32}, .samples = 32};
    scene.camera.aperture = 0.0f;
    write_glb(folder.path() / "a.glb", scene);
    Scene back = load_scene(folder.path() / "a.glb").scene;
    back.output = scene.output;
    back.paths = scene.paths;
    back.environment = scene.environment;

    const FloatImage original = test::render(Device::cpu(), scene);
    ++scene.paths.seed;
    const float noise = test::relative_error(test::render(Device::cpu(), scene), original);
    const FloatImage exported = test::render(Device::cpu(), back);
    // Paths that part ways differ by as much as another seed's, and that is itself only an estimate.
    EXPECT_LT(test::relative_error(exported, original), 1.2f * noise);
    EXPECT_NEAR(average(test::mean_color(exported) / test::mean_color(original)), 1.0f, 0.01f);
  }
};

TEST_F(ExportedPicture, OfTheCornellBox) { expect_the_same_within_noise(make_cornell_box()); }

TEST_F(ExportedPicture, OfSpheresMapsAndLampsThroughAMirroredCamera) {
  Scene scene;
  SceneBuilder builder(scene, "test");
  Random random(2);
  ByteImage noise({8, 4});
  for (Rgba8& texel : noise.pixels) texel = std::bit_cast<Rgba8>(random.bits());
  const uint32_t texture = builder.add_texture({"Noise", std::make_shared<const AnyImage>(noise)});
  MaterialParameters painted{.metallic = 0.5f, .clearcoat = 1.0f};
  for (const TextureSlot slot : {TextureSlot::BaseColor, TextureSlot::Roughness})
    painted.texture(slot).texture = texture;
  builder.add_sphere("Painted", {{-1, 0, 0}, 0.9f}, builder.add_material("Painted", painted));
  const uint32_t clear = builder.add_material("Glass", glass(1.5f));
  builder.add_sphere("Ball", {{1, 0, 0}, 0.9f}, clear);
  builder.add_sphere("Hollow", {{1, 0, 0}, -0.7f}, clear);
  MaterialParameters screen{.alpha_mode = AlphaMode::Blend};
  screen.texture(TextureSlot::Opacity).texture = texture;
  builder.add_mesh("Screen", make_quad({0, 0, -1}, {9, 0, 0}, {0, 9, 0}),
                   builder.add_material("Screen", screen));
  builder.place_light({.kind = LightKind::Spot, .intensity = 20.0f}, {2, 1, 3}, {-1, -0.3f, -2});
  scene.environment.kind = EnvironmentKind::Color;
  scene.camera = {.eye = {0.5f, 0.5f, 4.0f}, .mirrored = true};
  expect_the_same_within_noise(scene);
}

}  // namespace
}  // namespace glimmer
