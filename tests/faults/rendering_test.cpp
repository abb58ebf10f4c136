// Faults that path tracers are known for, and that no test of a single feature would meet.
#include "glimmer/engine/render/wave_planner.h"
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(Rendering);

/// A white panel that faces z and fills the picture. Its normal map leans every normal the same way.
Scene leaning_panel(const Mesh& panel, Vec3 lean, const Transform& transform = {}) {
  Stage stage;
  const auto map = std::make_shared<const AnyImage>(FloatImage({1, 1}, Vec4(0.5f * lean + 0.5f, 1.0f)));
  MaterialParameters white = lambert(Vec3(1.0f));
  white.texture(TextureSlot::Normal).texture = stage.builder.add_texture({"Lean", map, {.srgb = false}});
  stage.builder.add_mesh("Panel", panel, stage.material(white), transform);
  stage.scene.camera = {.eye = 5.0f * kZ, .fov = 1.0f};
  return stage.scene;
}

/// Of the red channel.
std::pair<float, float> darkest_and_brightest(const FloatImage& image) {
  const auto [darkest, brightest] = std::ranges::minmax(image.pixels, {}, [](Vec4 pixel) { return pixel.x; });
  return {darkest.x, brightest.x};
}

TEST_P(Rendering, ANormalMapFollowsMissingOrMirroredTangentsAndIsFlatWithBrokenOnes) {
  const Vec3 lean = normalize(Vec3(0.3f, 0.2f, 1.0f));
  const Vec3 to_sun = normalize(Vec3(0.5f, -0.4f, 1.0f));
  const auto expect_normal = [&](const char* what, const Mesh& panel, Vec3 normal,
                                 const Transform& transform = {}) {
    Scene scene = leaning_panel(panel, lean, transform);
    SceneBuilder(scene, "sun").place_light({.kind = LightKind::Directional, .intensity = kPi}, kZ, -to_sun);
    scene.output.samples = 1;
    scene.paths.max_depth = 1;  // A ray that the map leans into the panel would light it again.
    const auto [darkest, brightest] = darkest_and_brightest(render(device(), scene));
    EXPECT_NEAR(darkest, dot(normal, to_sun), 0.01f) << what;
    EXPECT_NEAR(brightest, dot(normal, to_sun), 0.01f) << what;
  };
  const Mesh plain = make_quad(Vec3(0.0f), kX, kY);
  const auto with_tangent = [&](Vec4 tangent) {
    Mesh mesh = plain;
    mesh.tangents.assign(mesh.positions.size(), tangent);
    return mesh;
  };
  Mesh mirrored = plain;
  for (Vec2& uv : mirrored.uvs[0]) uv.x = 1.0f - uv.x;
  Mesh pinched = plain;
  pinched.uvs[0].assign(plain.positions.size(), Vec2(0.5f));
  const Vec3 flip(-1.0f, 1.0f, 1.0f);

  expect_normal("given", with_tangent({kX, 1.0f}), lean);
  expect_normal("missing", plain, lean);
  expect_normal("mirrored tangents", with_tangent({-kX, -1.0f}), flip * lean);
  expect_normal("mirrored UVs", mirrored, flip * lean);
  expect_normal("a mirrored node", plain, flip * lean, scaling(flip));
  expect_normal("UVs without area", pinched, kZ);
  for (const Vec3 broken : {Vec3(NAN), Vec3(0.0f), kZ})
    expect_normal("broken", with_tangent({broken, 1.0f}), kZ);
}

TEST_P(Rendering, ANormalMapThatLeansAwayFromTheEyeLeavesNoBlackPatch) {
  for (const float slope : {1.0f, 10.0f, 1e4f}) {
    Scene scene = leaning_panel(make_quad(Vec3(0.0f), 9.0f * kX, 9.0f * kY), normalize(slope * kX + kZ));
    scene.camera.eye = {-5.0f, 0.0f, 1.0f};
    scene.environment.kind = EnvironmentKind::Color;
    // A white surface under a white sky is 1, and the horizon can hide at most half of a normal's sky.
    const auto [darkest, brightest] = darkest_and_brightest(render(device(), scene));
    EXPECT_GE(darkest, 0.5f) << slope;
    EXPECT_LE(brightest, 1.001f) << slope;
  }
}

TEST_P(Rendering, AThinShellIsNotSteppedOverAtAnyScale) {
  constexpr float kReflected = 0.04f;
  for (const float scale : {1e-3f, 1.0f, 1e5f}) {
    Stage stage;
    stage.builder.add_mesh("Pane", make_box({1.0f, 1.0f, 1e-4f}), stage.material(glass(1.5f)),
                           scaling(Vec3(scale)));
    stage.builder.add_mesh("Lamp", make_quad(-1e-4f * kZ, kX, kY), stage.material(emitter(Vec3(1.0f))),
                           scaling(Vec3(scale)));
    stage.scene.camera = {.eye = scale * kZ, .fov = 1.0f};
    EXPECT_NEAR(mean_color(render(device(), stage.scene)).x, (1.0f - kReflected) / (1.0f + kReflected),
                0.004f)
        << scale;
  }
}

// The other tests require a count of zero, which would also hold if nothing were counted.
TEST_P(Rendering, ASampleThatOverflowsIsCountedAndLeftOut) {
  Stage stage;
  stage.scene.environment = {.kind = EnvironmentKind::Color, .color = Vec3(3e38f), .intensity = 10.0f};
  stage.scene.output.samples = 2;
  const Rendered rendered(device(), stage.scene);
  EXPECT_EQ(rendered.stats().nonfinite_samples, 2 * stage.scene.output.size.pixel_count());
  EXPECT_EQ(mean_color(rendered.radiance()), Vec3(0.0f));
}

TEST(Waves, StayShortAtAnySizeAndSampleCount) {
  constexpr uint32_t kBatch = 1 << 20;
  for (const ImageSize size :
       {ImageSize{1, 1}, ImageSize{1920, 1080}, ImageSize{kMaxImageSide, kMaxImageSide}}) {
    for (const double paths_in_a_millisecond : {1e4, 1e6}) {
      WavePlanner planner(kBatch, kBatch / 8);
      planner.restart(Strip(size));
      for (int count = 0; count < 200 && planner.samples() < kMaxSamples; ++count) {
        const Wave wave = planner.next(kMaxSamples, kNone);
        const double milliseconds = wave.path_count() / paths_in_a_millisecond;
        ASSERT_GT(wave.path_count(), 0u);
        // Until some have been timed, it can only go by their size.
        ASSERT_TRUE(milliseconds < 26.0 || (count < 4 && wave.path_count() <= kBatch)) << milliseconds;
        planner.complete(wave, milliseconds);
      }
    }
  }
}

}  // namespace
}  // namespace glimmer::test
