#include <cmath>

#include "glimmer/math/sampling.h"
#include "glimmer/scene/recipes.h"
#include "support/devices.h"
#include "support/scenes.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(Splats);

struct Blob {
  Vec3 center{0.0f};
  Vec3 deviations{1.0f};
  float opacity = 1.0f;
  Vec3 color{0.0f};  ///< In sRGB.
  Quaternion rotation{0.0f, 0.0f, 0.0f, 1.0f};
};

/// Its camera sees only along one line, which starts at (0, 0, 10) and runs along -z.
struct Capture : Stage {
  explicit Capture(const std::vector<Blob>& blobs, const Transform& transform = {}) {
    ScanData scan;
    for (const Blob& blob : blobs) {
      const Vec3 first = (blob.color - 0.5f) / kConstantHarmonic;
      scan.points.push_back({blob.center, max_component(blob.deviations)});
      scan.gaussians.push_back(make_gaussian(blob.deviations, blob.rotation, blob.opacity));
      scan.harmonics.insert(scan.harmonics.end(),
                            {HalfPair(Vec2(first)), HalfPair({first.z, 0.0f}), HalfPair()});
    }
    scan.core = core_of(scan.points);
    builder.add_node({.name = "Capture",
                      .transform = transform,
                      .geometry = scene.geometries.push_back(std::make_shared<const Geometry>(
                          Scan{std::make_shared<const ScanData>(std::move(scan))})),
                      .material = material({.base_color = Vec3(1.0f), .unlit = true})});
    scene.camera = {.eye = {0, 0, 10}, .fov = 0.01f};
    scene.environment = {.kind = EnvironmentKind::Color};
  }

  /// Of 65,536 samples, so a chance is within 0.008 at four standard deviations.
  Vec3 seen(const Device& device) const { return mean_color(render(device, scene)); }
};

constexpr float kChanceNoise = 0.008f;

/// Opaque, white, and flat in the plane y = 0, out to 10 from the middle.
std::vector<Blob> captured_floor() {
  std::vector<Blob> blobs;
  for (int x = -10; x <= 10; ++x) {
    for (int z = -10; z <= 10; ++z) blobs.push_back({Vec3(x, 0, z), {2.0f, 0.001f, 2.0f}, 1.0f, Vec3(1.0f)});
  }
  return blobs;
}

TEST(Harmonics, AreThoseOfTheStandardLibrary) {
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    const Vec3 unit = random_direction(random);
    const auto values = harmonics_at(unit);
    const double turn = std::atan2(unit.y, unit.x);
    for (int l = 0; l <= static_cast<int>(kHighestHarmonicDegree); ++l) {
      for (int m = -l; m <= l; ++m) {
        const double around =
            m == 0 ? 1.0 : std::sqrt(2.0) * (m < 0 ? std::sin(-m * turn) : std::cos(m * turn));
        EXPECT_NEAR(values[l * l + l + m], around * std::sph_legendre(l, std::abs(m), std::acos(unit.z)),
                    1e-5);
      }
    }
  }
}

TEST(Gaussians, HaveTheSpreadOfTheirCovariance) {
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    const Vec3 deviations = glm::exp(random.uniform3(-6.0f, 1.0f));
    const Quaternion rotation = glm::normalize(Vec4(random_direction(random), random.uniform(-1.0f, 1.0f)));
    const Mat3 rows = transpose(to_matrix(rotation));
    const Vec3 spread = make_gaussian(deviations, rotation, 1.0f).spread();
    for (int axis = 0; axis < 3; ++axis)
      EXPECT_NEAR(spread[axis] / length(rows[axis] * deviations), 1.0f, 1e-3f);
  }
}

// The splat's long axis, of 2, is turned onto x and then doubled. The line passes 4 from its centre.
TEST_P(Splats, OneLetsThroughWhatItsDensityOnTheRaySays) {
  const Quaternion quarter_turn(0.0f, 0.0f, std::sqrt(0.5f), std::sqrt(0.5f));
  const Capture capture({{{2, 0, 0}, {0.1f, 2.0f, 0.3f}, 0.8f, Vec3(0.0f), quarter_turn}},
                        scaling(Vec3(2.0f)));
  EXPECT_NEAR(capture.seen(device()).r, 1.0f - 0.8f * std::exp(-0.5f), kChanceNoise);
}

TEST_P(Splats, AStackLetsThroughTheProduct) {
  std::vector<Blob> stack;
  float expected = 1.0f;
  for (int layer = 0; layer < 40; ++layer) {
    const float aside = 0.05f * static_cast<float>(layer);
    stack.push_back({{aside, 0.0f, 0.1f * static_cast<float>(layer % 7)}, Vec3(1.0f), 0.04f});
    expected *= 1.0f - 0.04f * std::exp(-0.5f * square(aside));
  }
  EXPECT_NEAR(Capture(stack).seen(device()).r, expected, kChanceNoise);
}

// sRGB's own blend would show as 0.66, this one as 0.68, and a mean of radiances as 0.77.
TEST_P(Splats, BlendAsSquareRootsWithTheNearerInFront) {
  Capture capture({{{0, 0, 1}, Vec3(0.1f), 0.7f, Vec3(0.9f)}, {{0, 0, 0}, Vec3(0.1f), 1.0f, Vec3(0.1f)}});
  capture.scene.environment = {};
  const float root = 0.7f * std::sqrt(srgb_to_linear(0.9f)) + 0.3f * 0.99f * std::sqrt(srgb_to_linear(0.1f));
  EXPECT_NEAR(capture.seen(device()).r, square(root), kChanceNoise);
}

TEST_P(Splats, ShowInAMirrorAndThroughGlass) {
  Capture behind({{{0, 0, 20}, Vec3(1.0f), 0.6f}});
  behind.builder.add_mesh("Mirror", make_quad(Vec3(0.0f), kX, kY),
                          behind.material({.base_color = Vec3(1.0f), .metallic = 1.0f, .roughness = 0.0f}));
  EXPECT_NEAR(behind.seen(device()).r, 0.4f, kChanceNoise);

  // The sheet reflects 0.04 of the sky.
  Capture beyond({{{0, 0, -5}, Vec3(1.0f), 0.6f}});
  beyond.builder.add_mesh(
      "Glass", make_quad(Vec3(0.0f), kX, kY),
      beyond.material(
          {.base_color = Vec3(1.0f), .roughness = 0.0f, .transmission = 1.0f, .thin_walled = true}));
  EXPECT_NEAR(beyond.seen(device()).r, 0.04f + 0.96f * 0.4f, kChanceNoise);
}

TEST_P(Splats, LightAMeshAndCastShadowsOnIt) {
  Capture ceiling(
      {{{0, 1, 0}, {1e3f, 0.2f, 1e3f}, 1.0f, Vec3(1.0f)}, {{0, 2, 0}, {1e3f, 0.2f, 1e3f}, 1.0f, Vec3(1.0f)}});
  ceiling.look_at_floor();
  ceiling.scene.environment = {};
  EXPECT_NEAR(ceiling.seen(device()).r, 0.5f, 0.01f);

  Capture cloud({{{0, 5, 0}, Vec3(0.5f), 0.6f}});
  cloud.look_at_floor();
  cloud.scene.environment = {};
  cloud.scene.camera.fov = 2.0f;  // Chance comes from the rays, so they must differ.
  cloud.builder.add_node(
      {.transform = {Mat3(kX, -kZ, kY)},
       .light = cloud.scene.lights.push_back({.kind = LightKind::Directional, .intensity = kPi})});
  EXPECT_NEAR(cloud.seen(device()).r, 0.5f * 0.4f, kChanceNoise);
}

// From below its middle, a ball covers (radius / distance)² of an even sky's light.
TEST_P(Splats, AMeshCastsItsShadowOnACapturedFloor) {
  Capture capture(captured_floor());
  capture.scene.camera.eye = {0, 1, 5};
  capture.scene.environment = sampled_grey_map(1.0f);
  EXPECT_NEAR(capture.seen(device()).r, 1.0f, 0.002f) << "splats do not shadow each other";
  capture.builder.add_node({.transform = {Mat3(1.0f), {0, 2, 0}},
                            .geometry = capture.scene.geometries.push_back(make_geometry(SphereRecipe{})),
                            .material = capture.material(lambert(Vec3(0.5f)))});
  EXPECT_NEAR(capture.seen(device()).r, 0.75f, 0.02f);
}

TEST_P(Splats, AreInstancedMovedPickedAndCropped) {
  Capture capture({{{0, 0, 1}, Vec3(0.1f), 0.5f}, {{0, 0, -1}, Vec3(0.1f), 0.5f}});
  Scene& scene = capture.scene;
  const uint32_t copy =
      capture.builder.add_node({.transform = {Mat3(1.0f), {0, 0, 4}}, .geometry = 0, .material = 0});
  Rendered renderer(device(), scene);
  EXPECT_NEAR(mean_color(renderer.radiance()).r, 1.0f / 16.0f, kChanceNoise);
  const Pick pick = renderer.pick({0.5f, 0.5f}).value_or(Pick{});
  EXPECT_EQ(pick.node, copy);
  EXPECT_NEAR(pick.position.z, 5.0f, 1e-3f);
  EXPECT_NEAR(renderer.layers().at(PassId::Center).at(8, 8).r, 5.0f, 1e-3f);

  scene.nodes.edit(copy).transform.translation.x = 3.0f;
  EXPECT_EQ(renderer.redo(scene).trees_built, 0u);
  EXPECT_NEAR(mean_color(renderer.radiance()).r, 0.25f, kChanceNoise);

  capture.builder.add_node(
      {.parent = 0,
       .transform = {Mat3(1.0f), {0, 0, -1}},
       .geometry = scene.geometries.push_back(make_geometry(SectionRecipe{.crop = true})),
       .material = 0});
  renderer.redo(scene);
  EXPECT_NEAR(mean_color(renderer.radiance()).r, 0.5f, kChanceNoise);
  EXPECT_NEAR(renderer.pick({0.5f, 0.5f}).value_or(Pick{}).position.z, -1.0f, 1e-3f);
}

TEST_P(Splats, KeepTheirDetailThroughTheDenoiser) {
  Random random(1);
  std::vector<Blob> wall;
  for (int x = -20; x <= 20; ++x) {
    for (int y = -20; y <= 20; ++y)
      wall.push_back(
          {Vec3(x, y, random.uniform()) / 8.0f, Vec3(0.11f), 1.0f, Vec3(0.3f + 0.4f * random.uniform())});
  }
  Scene scene = Capture(wall).scene;
  scene.environment = {};
  scene.camera.fov = 22.0f;
  scene.output = {.size = {64, 64}, .samples = 128};
  const FloatImage reference = render(device(), scene);
  scene.paths.seed = 1;
  scene.output.samples = 4;
  const float noisy = relative_error(render(device(), scene), reference);
  scene.output.denoiser = StillDenoiser::BuiltIn;
  EXPECT_LT(relative_error(render(device(), scene), reference), noisy);
}

// The lens spreads the rays evenly over a disk of radius 1 at the splat, whose own mean over it is known.
TEST_P(Splats, BlurWithTheLens) {
  Capture capture({{{0, 0, 5}, Vec3(0.3f), 0.9f}});
  capture.scene.camera.aperture = 0.4f;
  capture.scene.camera.focus_distance = 5.0f / 6.0f;
  EXPECT_NEAR(capture.seen(device()).r, 1.0f - 0.9f * 2.0f * square(0.3f), kChanceNoise);
}

}  // namespace
}  // namespace glimmer::test
