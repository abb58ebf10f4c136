// Guiding must change the noise and nothing else.
#include "frames.h"
#include "glimmer/shading/lights/punctual_lights.h"
#include "support/devices.h"
#include "support/own_device.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(Guiding);

constexpr float kWallAlbedo = 0.5f;
constexpr float kLampRadius = 0.1f;
constexpr float kLampRadiance = 100.0f;

/// A hollow sphere of radius 1 with a lamp in its middle, which paths find only by running into it.
struct IntegratingSphere : Stage {
  IntegratingSphere() {
    builder.add_sphere("Wall", {Vec3(0.0f), -1.0f}, material(lambert(Vec3(kWallAlbedo))));
    MaterialParameters lamp = lambert(Vec3(0.0f));
    lamp.emission_strength = kLampRadiance;
    builder.add_sphere("Lamp", {Vec3(0.0f), kLampRadius}, material(lamp));
    scene.camera = {.eye = 0.3f * kZ, .target = kZ, .fov = 40.0f};
    scene.paths = {.max_depth = 32, .light_search = LightSearch::ByMaterial};
    scene.output = {{64, 64}, 64};
  }

  static float wall_radiance() {
    const float lamp_share = square(kLampRadius);
    return kWallAlbedo * lamp_share * kLampRadiance / (1.0f - kWallAlbedo * (1.0f - lamp_share));
  }
};

/// The root mean square of the relative error.
float error_from(const FloatImage& image, float value) {
  FloatImage right(image.size);
  std::ranges::fill(right.pixels, Vec4(Vec3(value), 1.0f));
  return relative_error(image, right);
}

FloatImage render_plainly(const Device& device, Scene scene) {
  scene.paths.integrator = Integrator::Plain;
  return render(device, scene);
}

/// The mean must be right, no part may be off by more than `local_error`, and the noise must be less.
void expect_as_plain_but_cleaner(const Device& device, Scene scene, float most_noise, float local_error) {
  const FloatImage guided = render(device, scene);
  const FloatImage plain = render_plainly(device, scene);
  scene.paths.light_search = LightSearch::Both;
  const FloatImage reference = render_plainly(device, scene);
  EXPECT_NEAR(average(mean_color(guided) / mean_color(reference)), 1.0f, 0.01f);
  EXPECT_LT(relative_error(shrink(guided, 16), shrink(reference, 16)), local_error);
  EXPECT_LT(relative_error(guided, reference), most_noise * relative_error(plain, reference));
}

TEST_P(Guiding, AnIntegratingSphereHasItsRadianceWithUnderHalfTheVariance) {
  IntegratingSphere stage;
  stage.scene.output.samples = 128;
  const FloatImage guided = render(device(), stage.scene);
  EXPECT_NEAR(mean_color(guided).x / stage.wall_radiance(), 1.0f, 0.01f);
  EXPECT_LT(error_from(guided, stage.wall_radiance()),
            std::sqrt(0.5f) * error_from(render_plainly(device(), stage.scene), stage.wall_radiance()));
}

TEST_P(Guiding, GivesWayWhereThereIsNoMemoryForItAndTheLightStaysRight) {
  IntegratingSphere stage;
  stage.scene.output.samples = 128;
  const Device tight = reopened(device());
  Renderer renderer(tight);
  renderer.set_scene(stage.scene);
  tight.limit_memory(tight.memory_use().current + (size_t{4} << 20));  // The smallest guide takes 6.5 MB.
  renderer.render();
  const FloatImage image = renderer.radiance();
  EXPECT_NEAR(mean_color(image).x / stage.wall_radiance(), 1.0f, 0.02f);
  EXPECT_GT(error_from(image, stage.wall_radiance()),
            error_from(render(device(), stage.scene), stage.wall_radiance()));
}

TEST_P(Guiding, FindsTheLightInFog) {
  IntegratingSphere stage;
  stage.builder.add_sphere(
      "Fog", {Vec3(0.0f), 0.95f},
      stage.material({.medium_only = true, .medium_density = 3.0f, .medium_anisotropy = 0.2f}));
  stage.scene.paths.max_depth = 1;
  stage.scene.output.samples = 256;
  expect_as_plain_but_cleaner(device(), stage.scene, 0.85f, 0.06f);
}

TEST_P(Guiding, AHaloInFogKeepsItsLightAndLosesItsFireflies) {
  // The spot faces away from the floor, which only the fog around it can light.
  Stage stage;
  stage.look_at_floor();
  stage.scene.camera.eye = {0.0f, 2.0f, 3.0f};
  stage.scene.paths.max_depth = 2;
  stage.scene.output = {{64, 64}, 128};
  stage.builder.add_sphere("Fog", {0.5f * kY, 0.3f},
                           stage.material({.medium_only = true, .medium_density = 1.0f}));
  stage.builder.place_light({.kind = LightKind::Spot, .intensity = 1.0f}, 0.5f * kY, kY);
  const FloatImage blurred = render(device(), stage.scene);
  const FloatImage plain = render_plainly(device(), stage.scene);
  const auto brightest = [](const FloatImage& image) {
    return std::ranges::max(image.pixels, {}, &Vec4::x).x;
  };
  EXPECT_LT(brightest(blurred), 0.2f * brightest(plain));

  // The sum over shells of the fog, each of which scatters its share of the spot's light.
  double expected = 0.0;
  Random random(1);
  constexpr int kPoints = 200'000;
  const PointLight spot{.position = 0.5f * kY,
                        .intensity = Vec3(1.0f),
                        .axis = kY,
                        .cos_inner = 1.0f,
                        .cos_outer = std::sqrt(0.5f)};
  for (int index = 0; index < kPoints; ++index) {
    const float radius = random.uniform(0.001f, 0.3f);
    const Vec3 point = 0.5f * kY + radius * random_direction(random);
    const Vec3 down = -normalize(point);
    const float along = dot(point - 0.5f * kY, down);
    const float way_out = std::sqrt(square(along) + square(0.3f) - square(radius)) - along;
    expected += spot.sample(point).radiance.x * square(radius) * 0.9f * std::exp(-radius - way_out) *
                -down.y / length_squared(point);
  }
  EXPECT_NEAR(mean_color(blurred).x / (expected * 0.3 / kPoints * 0.5 / kPi), 1.0, 0.04);
}

TEST_P(Guiding, LearnsWhichLightsAreHidden) {
  for (const uint32_t hidden : {7u, 63u}) {
    Stage stage;
    stage.look_at_floor();
    stage.scene.output = {{48, 48}, 64};
    stage.builder.place_light({.intensity = 1.0f}, 2.0f * kY);
    const float lit = mean_color(render(device(), stage.scene)).x;
    stage.builder.add_mesh("Crate", make_box(Vec3(0.5f)), stage.material(lambert(Vec3(0.5f))),
                           translation({1, 2, 0}));
    for (uint32_t index = 0; index < hidden; ++index)
      stage.builder.place_light({.intensity = 50.0f / hidden}, {1.0f, 2.0f, 0.4f * index / hidden - 0.2f});
    const FloatImage guided = render(device(), stage.scene);
    EXPECT_NEAR(mean_color(guided).x / lit, 1.0f, 0.01f);
    EXPECT_LT(error_from(guided, lit), 0.6f * error_from(render_plainly(device(), stage.scene), lit))
        << hidden;
  }
}

TEST_P(Guiding, GlossyAndTranslucentSurfacesAgreeWithThePlainIntegrator) {
  IntegratingSphere stage;
  stage.builder.add_sphere("Metal", {{0.15f, 0.0f, 0.8f}, 0.1f},
                           stage.material({.metallic = 1.0f, .roughness = 0.5f}));
  stage.builder.add_sphere("Lacquer", {{-0.1f, 0.1f, 0.8f}, 0.1f},
                           stage.material({.roughness = 0.3f, .clearcoat = 1.0f}));
  stage.builder.add_mesh("Paper", make_quad({-0.05f, -0.1f, 0.7f}, 0.2f * kX, 0.15f * kY),
                         stage.material({.diffuse_transmission = 0.5f, .thin_walled = true}));
  stage.scene.paths.max_depth = 4;
  expect_as_plain_but_cleaner(device(), stage.scene, 0.85f, 0.06f);
}

TEST_P(Guiding, AFurnaceStaysWhite) {
  // The guide is learned inside the sphere, and kept when the camera steps out of it.
  IntegratingSphere stage;
  stage.builder.add_sphere("Shell", {Vec3(0.0f), 1.01f}, stage.material(lambert(Vec3(1.0f))));
  stage.builder.add_sphere("Ball", {{0.0f, 0.0f, 1.4f}, 0.4f},
                           stage.material({.base_color = Vec3(1.0f), .roughness = 0.7f}));
  stage.scene.environment = {.kind = EnvironmentKind::Color};
  stage.scene.paths.max_depth = 256;
  stage.scene.output.samples = 4;
  stage.scene.display.denoise = false;
  Screen screen(device());
  screen.show(stage.scene);
  stage.scene.camera = {.eye = {2.0f, 0.0f, 1.0f}, .target = kZ, .fov = 20.0f};
  stage.scene.output.samples = 64;
  const FloatImage image = screen.show(stage.scene);
  EXPECT_NE(image.pixels, render(device(), stage.scene).pixels);
  EXPECT_NEAR(mean_color(image).x, 1.0f, 0.005f);
}

TEST_P(Guiding, IsTheSameHoweverTheSamplesAreAskedFor) {
  Scene scene = IntegratingSphere().scene;
  scene.paths.max_depth = 3;
  scene.output = {{75, 61}, 1};
  Rendered piecemeal(device(), scene);
  for (const uint32_t samples : {5u, 11u, 33u, 34u, 39u, 70u}) {
    scene.output.samples = samples;
    piecemeal.redo(scene);
  }
  scene.output.layers = true;
  EXPECT_EQ(piecemeal.radiance().pixels, render(device(), scene).pixels);
}

TEST_P(Guiding, SampleRangesMergeToTheRightPictureWithLessNoise) {
  const IntegratingSphere stage;
  Scene scene = stage.scene;
  scene.paths.max_depth = 12;
  FilmSnapshot merged = Rendered(device(), scene).snapshot();
  const float error_of_one = error_from(merged.radiance(scene.backdrop), stage.wall_radiance());
  scene.output.first_sample = scene.output.samples;
  merged.merge(Rendered(device(), scene).snapshot());
  const FloatImage image = merged.radiance(scene.backdrop);
  EXPECT_NEAR(mean_color(image).x / stage.wall_radiance(), 1.0f, 0.01f);
  EXPECT_NEAR(error_from(image, stage.wall_radiance()) / error_of_one, std::sqrt(0.5f), 0.1f);
}

TEST_P(Guiding, IsLearnedInAFlightThatNeverRests) {
  const IntegratingSphere stage;
  Scene scene = stage.scene;
  scene.output.samples = 1;
  Screen screen(device());
  screen.dwell(scene, 24);
  // These frames span the end of one lesson and the start of the next.
  constexpr int kFrames = 56;
  const float unguided = error_from(render(device(), scene), stage.wall_radiance());
  float total = 0.0f;
  for (int frame = 0; frame < kFrames; ++frame) {
    screen.dwell(scene, 1);
    const FloatImage raw = screen.snapshot().passes.at(PassId::Light);
    EXPECT_LT(error_from(raw, stage.wall_radiance()), 0.7f * unguided) << frame;
    total += mean_color(raw).x;
  }
  EXPECT_NEAR(total / kFrames / stage.wall_radiance(), 1.0f, 0.02f);
}

TEST_P(Guiding, OutlivesAMoveOfTheCameraButNotAnEdit) {
  const IntegratingSphere stage;
  Scene scene = stage.scene;
  scene.display.denoise = false;
  Screen screen(device());
  screen.show(scene);
  scene.camera.eye.x += 0.02f;
  scene.output.samples = 2;
  EXPECT_LT(error_from(screen.show(scene), stage.wall_radiance()),
            0.6f * error_from(render(device(), scene), stage.wall_radiance()));
  scene.nodes.edit(1).transform = translation(0.5f * kY);
  scene.output.samples = 8;
  EXPECT_EQ(screen.show(scene).pixels, render(device(), scene).pixels);
}

}  // namespace
}  // namespace glimmer::test
