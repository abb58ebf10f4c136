// Materials in whole scenes whose radiance is known.
#include "support/devices.h"
#include "support/scenes.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(Materials);

const Vec3 kX(1, 0, 0);
const Vec3 kY(0, 1, 0);
const Vec3 kZ(0, 0, 1);
const Vec3 kWhite(1.0f);

/// A small image of what one ray down the z axis sees.
struct Bench {
  Scene scene{.output = {{8, 8}, 512}};
  SceneBuilder builder{scene, "test"};

  Bench() {
    scene.camera = {.eye = 5.0f * kZ, .fov = 0.001f};
    scene.paths.max_depth = 200;
  }

  uint32_t material(const MaterialParameters& parameters) { return builder.add_material("", parameters); }

  void add_slab(float low, float high, uint32_t material) {
    builder.add_mesh("Slab", make_box({20.0f, 20.0f, high - low}), material,
                     translation(0.5f * (low + high) * kZ));
  }

  /// It faces the camera.
  void add_lamp(Vec3 center, float size) {
    builder.add_mesh("Lamp", make_quad(center, size * kX, size * kY), material(emitter(kWhite)));
  }

  void surround_with_white() { scene.environment = sampled_grey_map(1.0f); }

  Vec3 seen(const Device& device) const { return mean_color(render(device, scene)); }
};

float largest_difference(Vec3 a, Vec3 b) { return max_component(magnitudes(a - b)); }

MaterialParameters tinted_glass(float ior, Vec3 color, float depth) {
  MaterialParameters parameters = glass(ior);
  parameters.attenuation_color = color;
  parameters.attenuation_distance = depth;
  return parameters;
}

TEST_P(Materials, WhiteLayersVanishInAFurnace) {
  const std::vector<MaterialParameters> materials{
      {.base_color = kWhite, .clearcoat = 1.0f, .clearcoat_roughness = 0.3f},
      {.base_color = kWhite, .sheen_color = kWhite},
      {.base_color = kWhite, .metallic = 1.0f, .roughness = 0.3f, .anisotropy = 0.8f},
      {.base_color = kWhite, .diffuse_transmission = 0.5f},
      {.base_color = kWhite, .transmission = 0.5f, .diffuse_transmission = 0.5f},
      {.base_color = kWhite, .roughness = 0.3f, .specular = 0.3f, .transmission = 1.0f},
      {.base_color = kWhite, .roughness = 0.0f, .transmission = 1.0f, .iridescence = 1.0f},
      {.base_color = kWhite, .roughness = 0.0f, .transmission = 1.0f, .dispersion = 5.0f},
      {.base_color = kWhite, .unlit = true},
  };
  for (size_t index = 0; index < materials.size(); ++index) {
    Bench bench;
    bench.builder.add_mesh("Ball", make_ball(12, 0.15f), bench.material(materials[index]));
    bench.surround_with_white();
    bench.scene.camera.fov = 18.0f;
    bench.scene.output.samples = 1024;
    EXPECT_LT(largest_difference(bench.seen(device()), kWhite), 0.01f) << "case " << index;
  }
}

TEST_P(Materials, OverlappingSolidsVanishInAFurnace) {
  Bench bench;
  bench.builder.add_sphere("Glass", {-0.3f * kX, 0.7f}, bench.material(glass(1.5f, 0.4f)));
  bench.builder.add_sphere("Water", {0.3f * kX, 0.7f}, bench.material(glass(1.33f)));
  bench.builder.add_sphere("Bubble", {0.2f * kY, 0.3f}, bench.material(glass(1.0f)));
  bench.builder.add_sphere("Bead", {-0.3f * kY, 0.2f}, bench.material(plastic(kWhite, 0.3f)));
  bench.surround_with_white();
  bench.scene.camera.fov = 15.0f;
  bench.scene.output.samples = 1024;
  EXPECT_NEAR(bench.seen(device()).x, 1.0f, 0.01f);
}

TEST_P(Materials, ASolidAbsorbsAsBeerAndLambertSay) {
  Bench bench;
  const Vec3 color(0.9f, 0.5f, 0.2f);
  bench.add_slab(0.0f, 3.0f, bench.material(tinted_glass(1.5f, color, 2.0f)));
  bench.add_lamp(-kZ, 1.0f);
  const auto left_after = [&](float distance) { return pow(color, Vec3(distance / 2.0f)); };
  const Vec3 echoes = 1.0f / (1.0f - square(0.04f) * left_after(6.0f));
  EXPECT_LT(largest_difference(bench.seen(device()), square(0.96f) * left_after(3.0f) * echoes), 0.003f);

  bench.scene.camera = {.eye = kZ, .fov = 0.001f};  // Within the glass, where radiance is denser.
  EXPECT_LT(largest_difference(bench.seen(device()), 2.25f * 0.96f * left_after(1.0f) * echoes), 0.005f);
}

TEST_P(Materials, ShadowRaysWithinASolidAreAbsorbedToo) {
  Bench bench;
  bench.add_slab(-1.0f, 4.0f, bench.material(tinted_glass(1.0f, Vec3(0.5f), 4.0f)));
  bench.builder.add_mesh("Floor", make_quad(Vec3(0.0f), kX, kY), bench.material(lambert(kWhite)));
  bench.builder.add_sphere("Lamp", {{4, 0, 3}, 0.05f}, bench.material(emitter(Vec3(1e4f))));
  bench.scene.paths.max_depth = 2;
  const float in_clear_air = 1e4f * square(0.05f / 5.0f) * 0.6f;
  const float mean_distance_to_lamp = 5.0f - 0.05f * 2.0f / 3.0f;
  EXPECT_NEAR(bench.seen(device()).x / (in_clear_air * std::pow(0.5f, (4.0f + mean_distance_to_lamp) / 4.0f)),
              1.0f, 0.005f);
}

TEST_P(Materials, ALiquidThatOverlapsItsGlassMeetsItWithNoAirBetween) {
  Bench bench;
  const uint32_t wall = bench.material(glass(1.5f));
  bench.add_slab(1.0f, 1.2f, wall);
  bench.add_slab(-1.2f, -1.0f, wall);
  bench.builder.add_mesh("Wine", make_box({10.0f, 10.0f, 2.02f}),
                         bench.material(tinted_glass(1.33f, {1, 0.5f, 1}, 2.0f)));
  bench.add_lamp(-2.0f * kZ, 1.0f);
  // In a pile of clear plates, reflectance over transmittance adds up (Stokes).
  const auto ratio = [](float a, float b) { return square(a - b) / (4.0f * a * b); };
  const float expected = 1.0f / (1.0f + 2.0f * ratio(1.0f, 1.5f) + 2.0f * ratio(1.5f, 1.33f));
  const Vec3 seen = bench.seen(device());
  EXPECT_NEAR(seen.x, expected, 0.003f);
  EXPECT_NEAR(seen.y, 0.5f * expected, 0.003f);
}

TEST_P(Materials, EachColourLeavesAPrismWhereSnellSays) {
  constexpr float kIor = 1.5f;
  constexpr float kAbbe = 4.0f;
  constexpr float kTilt = 30.0f;
  const Vec3 wavelengths(610.0f, 545.0f, 460.0f);
  for (int channel = 0; channel < 3; ++channel) {
    // The eye is in the glass, and its ray leaves by a tilted face at the origin.
    Bench bench;
    MaterialParameters flint = glass(kIor);
    flint.dispersion = 20.0f / kAbbe;
    bench.builder.add_mesh("Face", make_quad(Vec3(0.0f), kY, kX), bench.material(flint), rotation(kY, kTilt));
    const float ior = kIor + (kIor - 1.0f) / kAbbe * (523655.0f / square(wavelengths[channel]) - 1.5168f);
    const float bend = std::asin(ior * std::sin(glm::radians(kTilt))) - glm::radians(kTilt);
    bench.builder.add_sphere("Slit", {100.0f * Vec3(std::sin(bend), 0.0f, -std::cos(bend)), 0.2f},
                             bench.material(emitter(kWhite)));
    const Vec3 seen = bench.seen(device());
    EXPECT_GT(seen[channel], 0.1f);
    EXPECT_GT(seen[channel], 0.95f * sum(seen));
  }
}

TEST_P(Materials, AnisotropyStretchesAHighlightAlongItsDirection) {
  const auto highlight = [](float rotation, Vec3 toward_lamp) {
    Bench bench;
    MaterialParameters brushed = metal(kWhite, 0.1f);
    brushed.anisotropy = 0.6f;
    brushed.anisotropy_rotation = rotation;
    bench.builder.add_mesh("Plate", make_quad(Vec3(0.0f), kX, kY), bench.material(brushed));
    bench.builder.add_sphere("Lamp", {toward_lamp + 3.0f * kZ, 0.1f}, bench.material(emitter(kWhite)));
    bench.scene.output.samples = 16;
    return bench.seen(device()).x;
  };
  EXPECT_GT(highlight(0.0f, kX), 100.0f * highlight(0.0f, kY));
  EXPECT_GT(highlight(45.0f, kX + kY), 100.0f * highlight(45.0f, kX - kY));
}

TEST_P(Materials, AClearcoatFollowsItsOwnNormalMap) {
  Bench bench;
  const Vec3 lean = normalize(Vec3(0.3f, 0.0f, 1.0f));
  const auto map = std::make_shared<const AnyImage>(FloatImage({1, 1}, Vec4(0.5f * lean + 0.5f, 1.0f)));
  MaterialParameters paint = lambert(Vec3(0.0f));
  paint.clearcoat = 1.0f;
  paint.texture(TextureSlot::ClearcoatNormal).texture =
      bench.builder.add_texture({"Lean", map, {.srgb = false}});
  bench.builder.add_mesh("Panel", make_quad(Vec3(0.0f), kX, kY), bench.material(paint));
  bench.builder.add_sphere("Lamp", {3.0f * (2.0f * lean.z * lean - kZ), 0.1f},
                           bench.material(emitter(kWhite)));
  EXPECT_NEAR(bench.seen(device()).x, 0.04f, 0.001f);
}

TEST_P(Materials, AnUnlitSurfaceShowsItsColourInTheDark) {
  Bench bench;
  const Vec3 color(0.2f, 0.4f, 0.6f);
  bench.builder.add_sphere("Ball", {},
                           bench.material({.base_color = color, .emission_strength = 5.0f, .unlit = true}));
  EXPECT_LT(largest_difference(bench.seen(device()), color), 1e-4f);
}

TEST_P(Materials, ACoarseSmoothMeshDoesNotShadowItself) {
  Bench bench;
  const auto cylinder = [](float u, float v) {
    return Vec3(std::sin(2.0f * kPi * u), 4.0f * v - 2.0f, std::cos(2.0f * kPi * u));
  };
  Mesh prism = make_surface(8, 1, cylinder);
  for (size_t vertex = 0; vertex < prism.normals.size(); ++vertex)
    prism.normals[vertex] = prism.positions[vertex] * (kX + kZ);
  bench.builder.add_mesh("Prism", prism, bench.material(lambert(kWhite)));
  // The face from 0 to 45 degrees is turned away from this lamp, though the normals of its near side are not.
  const Vec3 toward_lamp = cylinder(-70.0f / 360.0f, 0.5f);
  bench.builder.add_sphere("Lamp", {1000.0f * toward_lamp, 10.0f}, bench.material(emitter(Vec3(1e4f))));
  const Vec3 spot = mix(kZ, cylinder(0.125f, 0.5f), 0.2f);
  bench.scene.camera = {.eye = 5.0f * spot, .fov = 0.001f};
  bench.scene.paths.max_depth = 1;
  EXPECT_NEAR(bench.seen(device()).x, dot(normalize(spot), toward_lamp), 0.003f);
}

}  // namespace
}  // namespace glimmer::test
