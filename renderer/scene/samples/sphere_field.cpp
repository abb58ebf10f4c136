// After the scene on the cover of Peter Shirley's "Ray Tracing in One Weekend".
#include "glimmer/math/hash.h"
#include "glimmer/scene/samples/samples.h"
#include "glimmer/scene/scene_builder.h"

namespace glimmer {
namespace {

constexpr float kGroundRadius = 1000.0f;
constexpr float kSmallRadius = 0.2f;
const Vec3 kGroundCenter(0.0f, -kGroundRadius, 0.0f);
const std::array<Vec3, 3> kLargeCenters{Vec3(-4, 1, 0), Vec3(0, 1, 0), Vec3(4, 1, 0)};

Material random_material(Random& random) {
  const float choice = random.uniform();
  const Vec3 first = random.uniform3(0.0f, 1.0f);
  const Vec3 second = random.uniform3(0.0f, 1.0f);
  if (choice < 0.8f) return {"Diffuse", lambert(first * second)};
  if (choice < 0.95f) return {"Metal", metal(0.5f + 0.5f * first, 0.5f * second.x)};
  return {"Glass", glass(1.5f)};
}

void add_small_spheres(SceneBuilder& builder) {
  constexpr int kSide = 23;
  constexpr float kSpacing = 22.0f / kSide;
  Random random(11);
  uint32_t count = 0;
  for (int cell = 0; cell < kSide * kSide; ++cell) {
    const int row = cell / kSide;
    const Vec2 spot = (Vec2(cell % kSide, row) + 0.58f * random.uniform2()) * kSpacing - 11.0f;
    const Vec3 upward = normalize(Vec3(spot.x, kGroundRadius, spot.y));
    const Vec3 center = kGroundCenter + (kGroundRadius + kSmallRadius) * upward;
    const Material material = random_material(random);
    const bool is_crowded =
        std::ranges::any_of(kLargeCenters, [&](Vec3 large) { return distance(large, center) < 1.25f; });
    const bool is_gap = random.uniform() < 0.06f;
    if (is_crowded || is_gap) continue;
    const std::string name = material.name + " " + std::to_string(++count);
    builder.add_sphere(name, {center, kSmallRadius}, builder.add_material(name, material.parameters));
  }
}

/// White below, pale blue above.
std::shared_ptr<const FloatImage> make_gradient() {
  FloatImage image({1, 64});
  for (uint32_t y = 0; y < image.size.height; ++y) {
    const float height = 0.5f + 0.5f * std::cos(kPi * (y + 0.5f) / image.size.height);
    image.at(0, y) = {mix(Vec3(1.0f), Vec3(0.5f, 0.7f, 1.0f), height), 1.0f};
  }
  return std::make_shared<const FloatImage>(std::move(image));
}

}  // namespace

Scene make_sphere_field() {
  Scene scene;
  SceneBuilder builder(scene, "spheres");
  builder.add_sphere("Ground", {kGroundCenter, kGroundRadius},
                     builder.add_material("Ground", lambert(Vec3(0.5f))));
  builder.add_sphere("Large diffuse", {kLargeCenters[0]},
                     builder.add_material("Large diffuse", lambert({0.4f, 0.2f, 0.1f})));
  builder.add_sphere("Large glass", {kLargeCenters[1]}, builder.add_material("Large glass", glass(1.5f)));
  builder.add_sphere("Large metal", {kLargeCenters[2]},
                     builder.add_material("Large metal", metal({0.7f, 0.6f, 0.5f}, 0.0f)));
  add_small_spheres(builder);

  scene.camera = {
      .eye = {13, 2, 3}, .target = {0, 0, 0}, .fov = 20.0f, .aperture = 0.1f, .focus_distance = 10.0f};
  scene.environment = {.kind = EnvironmentKind::Image, .image = make_gradient(), .image_name = "Gradient"};
  scene.paths.max_depth = 50;
  scene.display.tone_map = ToneMap::Srgb;
  return scene;
}

}  // namespace glimmer
