// Every kind of light against the irradiance that theory gives, and edits to lights.
#include "glimmer/engine/renderer.h"
#include "glimmer/shading/lights/daylight.h"
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(Lighting);

/// A white floor, and a camera that sees only the point at its origin.
struct Meter : Stage {
  Meter() {
    add_floor(0.0f, 20.0f, lambert(Vec3(1.0f)));
    scene.camera = {.eye = {0.0f, 0.02f, 0.03f}, .fov = 0.01f};
    scene.paths.max_depth = 1;
    scene.output.samples = 128;
  }

  Vec3 irradiance(const Device& device) const { return kPi * mean_color(render(device, scene)); }
};

/// On the floor's origin, from a triangle of radiance 1 whose front faces it, by Lambert's formula.
float irradiance_from(const Triangle& triangle) {
  if (dot(triangle.scaled_normal(), triangle.a) >= 0.0f) return 0.0f;
  const auto edge = [](glm::dvec3 p, glm::dvec3 q) {
    return std::acos(dot(normalize(p), normalize(q))) * normalize(cross(p, q)).y;
  };
  return static_cast<float>(0.5 * std::abs(edge(triangle.a, triangle.b) + edge(triangle.b, triangle.c) +
                                           edge(triangle.c, triangle.a)));
}

float irradiance_from(const Mesh& mesh, const Transform& transform = {}) {
  float total = 0.0f;
  for (size_t index = 0; index < mesh.triangles.size(); ++index) {
    Triangle triangle = transform_triangle(transform, mesh.triangle(index));
    if (determinant(transform.linear) < 0.0f) std::swap(triangle.a, triangle.b);
    total += irradiance_from(triangle);
  }
  return total;
}

TEST_P(Lighting, APointLightFollowsTheInverseSquareLawUntilItsRange) {
  Meter meter;
  meter.builder.place_light({.color = {1.0f, 0.5f, 0.0f}, .intensity = 50.0f}, {3, 4, 0});
  EXPECT_LT(distance(meter.irradiance(device()), Vec3(1.6f, 0.8f, 0.0f)), 1e-4f);
  meter.scene.lights.edit(0).range = 10.0f;
  EXPECT_NEAR(meter.irradiance(device()).r, 1.6f * 15.0f / 16.0f, 1e-4f);
  meter.scene.lights.edit(0).range = 4.9f;
  EXPECT_EQ(meter.irradiance(device()).r, 0.0f);
}

TEST_P(Lighting, ALightIsShadowedByWhatIsBeforeItButNotByItsCeiling) {
  Meter meter;
  meter.builder.place_light({.intensity = 4.0f}, 2.0f * kY);
  const uint32_t ceiling = meter.builder.add_mesh("Ceiling", make_quad(2.0f * kY, kX, kZ), 0);
  EXPECT_NEAR(meter.irradiance(device()).r, 1.0f, 1e-4f);
  meter.scene.nodes.edit(ceiling).transform = translation(-0.001f * kY);
  EXPECT_EQ(meter.irradiance(device()).r, 0.0f);
}

TEST_P(Lighting, ASpotFadesBetweenItsCones) {
  const auto reading = [&](float cosine, SpotEdge edge) {
    Meter meter;
    meter.builder.place_light({.kind = LightKind::Spot,
                               .inner_angle = glm::degrees(std::acos(0.9f)),
                               .outer_angle = 60.0f,
                               .edge = edge},
                              kY, {std::sqrt(1.0f - square(cosine)), -cosine, 0.0f});
    return meter.irradiance(device()).r;
  };
  EXPECT_NEAR(reading(0.95f, SpotEdge::Squared), 1.0f, 1e-4f);
  EXPECT_NEAR(reading(0.7f, SpotEdge::Squared), 0.25f, 1e-4f);
  EXPECT_NEAR(reading(0.7f, SpotEdge::Smooth), 0.5f, 1e-4f);
  EXPECT_EQ(reading(0.49f, SpotEdge::Smooth), 0.0f);
}

TEST_P(Lighting, DirectionalLightsTurnWithTheirParentsAndAddToAPlainEnvironment) {
  Meter meter;
  const uint32_t arm = meter.builder.add_node({.transform = rotation(kX, -30.0f) * scaling(Vec3(7.0f))});
  meter.builder.add_node(
      {.parent = arm, .light = meter.builder.add_light({.kind = LightKind::Directional, .intensity = 6.0f})});
  EXPECT_NEAR(meter.irradiance(device()).r, 3.0f, 1e-4f);
  meter.builder.place_light({.kind = LightKind::Directional, .intensity = 2.0f}, Vec3(0.0f));
  meter.scene.environment = {.kind = EnvironmentKind::Color};
  EXPECT_NEAR(meter.irradiance(device()).r, 5.0f + kPi, 1e-3f);
}

TEST_P(Lighting, RectanglesNearAndFarGiveWhatLambertSays) {
  for (const float height : {0.1f, 1.0f, 9.0f}) {
    Meter meter;
    const Vec3 center(0.3f, height, 0.1f);
    meter.builder.add_rectangle_light("", center, 2.0f * kX, kZ, Vec3(1.0f));
    EXPECT_NEAR(meter.irradiance(device()).r / irradiance_from(make_quad(center, 2.0f * kX, kZ)), 1.0f, 2e-3f)
        << height;
  }
}

TEST_P(Lighting, EveryKindAddsUpWhicheverWayTheyArePicked) {
  Meter meter;
  const Transform mirrored = translation({-1.5f, 1.5f, 0.0f}) * scaling({-1.0f, 0.6f, 0.8f});
  meter.builder.add_mesh("", make_ball(8), meter.builder.add_material("", emitter(kX)), mirrored);
  meter.builder.add_sphere_light("", {{3.0f, 4.0f, 0.0f}, 2.0f}, 2.0f * kY);
  meter.builder.place_light({.color = kZ, .intensity = 2.0f}, {0.0f, 1.0f, 1.0f});
  meter.builder.place_light(
      {.kind = LightKind::Spot, .color = kZ, .inner_angle = 100.0f, .outer_angle = 120.0f}, kY, kX);
  meter.builder.place_light({.kind = LightKind::Spot, .color = kZ, .outer_angle = 10.0f}, 2.0f * kY, kX);
  meter.builder.place_light({.kind = LightKind::Directional, .color = kZ}, Vec3(0.0f));
  meter.builder.place_light({}, -kY);
  const Vec3 expected(irradiance_from(make_ball(8), mirrored), 2.0f * kPi * 0.16f * 0.8f,
                      std::sqrt(0.5f) + 2.0f);
  meter.scene.output.samples = 2048;
  for (const LightPicking picking : {LightPicking::ByTree, LightPicking::ByPower}) {
    meter.scene.paths.light_picking = picking;
    EXPECT_LT(max_component(magnitudes(meter.irradiance(device()) / expected - 1.0f)), 0.01f);
  }
}

/// A ceiling of 16 by 16 squares, of which a texture lights one.
void add_sparse_ceiling(Meter& meter) {
  FloatImage image({16, 16}, Vec4(0.0f));
  image.at(5, 9) = Vec4(1.0f);
  MaterialParameters screen = emitter(Vec3(1.0f));
  screen.texture(TextureSlot::Emission).texture =
      meter.builder.add_texture({"", std::make_shared<const AnyImage>(image), {.bilinear = false}});
  Mesh mesh = make_surface(16, 16, [](float u, float v) { return Vec3(u - 0.5f, 3.0f, v - 0.5f); });
  for (size_t index = 0; index < mesh.positions.size(); ++index) {
    mesh.uvs[0][index] = Vec2(mesh.positions[index].x, mesh.positions[index].z) + 0.5f;
  }
  meter.builder.add_mesh("", mesh, meter.builder.add_material("", screen));
}

TEST_P(Lighting, ATexturedEmitterIsSampledWhereItIsBright) {
  Meter meter;
  add_sparse_ceiling(meter);
  meter.scene.output.samples = 16;  // Evenly spread, only one pixel in sixteen would find the square.
  const float expected = irradiance_from(make_quad({-2.5f / 16, 3.0f, 1.5f / 16}, kX / 16.0f, kZ / 16.0f));
  for (const LightPicking picking : {LightPicking::ByTree, LightPicking::ByPower}) {
    meter.scene.paths.light_picking = picking;
    const FloatImage image = render(device(), meter.scene);
    EXPECT_NEAR(kPi * mean_color(image).r / expected, 1.0f, 0.01f);
    EXPECT_LT(relative_error(image, FloatImage(image.size, Vec4(expected / kPi))), 0.1f);
  }
}

TEST_P(Lighting, DaylightAddsTheSunsDiscToItsSky) {
  Meter meter;
  const Daylight day{.elevation = 30.0f, .azimuth = 90.0f};
  meter.scene.environment = {.kind = EnvironmentKind::Image,
                             .image = std::make_shared<const FloatImage>(make_daylight_image(day))};
  const Vec3 expected = meter.irradiance(device()) + 0.5f * sun_irradiance(day);
  meter.scene.environment = {.kind = EnvironmentKind::Daylight, .daylight = day};
  EXPECT_LT(distance(meter.irradiance(device()) / expected, Vec3(1.0f)), 5e-3f);

  // Seen through a lens of 1 degree, the disc and the glow around it both stand toward +x.
  meter.scene.camera = {.eye = kY, .target = kY + Vec3(std::sqrt(0.75f), 0.5f, 0.0f), .fov = 1.0f};
  const FloatImage image = render(device(), meter.scene);
  EXPECT_NEAR(mean_color(image).g * square(glm::radians(1.0f)) / sun_irradiance(day).g, 1.0f, 0.01f);
  EXPECT_NEAR(image.at(0, 0).g / make_daylight_image(day).at(128, 42).g, 1.0f, 0.05f);
}

Scene room_of_many_lights() {
  Meter meter;
  Random random(1);
  for (int index = 0; index < 150; ++index) {
    const Vec3 place = random.uniform3(-3.0f, 3.0f) * Vec3(1.0f, 0.2f, 1.0f) + 1.2f * kY;
    const Vec3 color = random.uniform3(0.1f, 1.0f);
    const Frame frame = frame_about(random_direction(random));
    if (index % 3 == 0) meter.builder.add_sphere_light("", {place, 0.1f}, 4.0f * color);
    if (index % 3 == 1)
      meter.builder.add_rectangle_light("", place, 0.4f * frame.x, 0.3f * frame.y, 4.0f * color);
    if (index % 3 == 2) meter.builder.place_light({.kind = LightKind::Spot, .color = color}, place, frame.z);
  }
  meter.scene.materials.edit(0).parameters = plastic(Vec3(0.6f), 0.4f);
  meter.scene.materials.edit(2).parameters.emits_both_sides = true;
  meter.scene.camera = {.eye = {0.0f, 0.4f, 2.0f}, .target = {0.0f, 0.0f, 1.2f}, .fov = 40.0f};
  meter.scene.paths.max_depth = 2;
  return meter.scene;
}

TEST_P(Lighting, TheTreeAndPowerConvergeToTheSameImage) {
  Scene scene = room_of_many_lights();
  scene.output = {{4, 4}, 16'384};
  const FloatImage by_tree = render(device(), scene);
  scene.paths.light_picking = LightPicking::ByPower;
  scene.output.samples = 65'536;
  const FloatImage by_power = render(device(), scene);
  EXPECT_LT(relative_error(by_tree, by_power), 0.02f);
  EXPECT_NEAR(average(mean_color(by_tree)) / average(mean_color(by_power)), 1.0f, 0.005f);
}

TEST_P(Lighting, AnEditToALightRebuildsOnlyTheLightTables) {
  Scene scene = room_of_many_lights();
  scene.output = {{16, 16}, 4};
  constexpr uint32_t kSpot = 3;
  const std::vector<std::function<void()>> edits{
      [&] { scene.lights.edit(0).intensity = 30.0f; },
      [&] { scene.lights.edit(0).outer_angle = 170.0f; },
      [&] { scene.nodes.edit(kSpot).transform = translation({0.0f, 0.3f, 1.0f}) * rotation(kX, -70.0f); },
      [&] { scene.lights.edit(0).kind = LightKind::Directional; },
      [&] { scene.nodes.edit(kSpot).light = kNone; },
      [&] { scene.nodes.edit(1).light = scene.lights.push_back({.kind = LightKind::Directional}); },
      [&] { scene.paths.light_picking = LightPicking::ByPower; }};
  Renderer renderer(device());
  renderer.set_scene(scene);
  for (const auto& edit : edits) {
    edit();
    const SceneUpdate update = renderer.set_scene(scene);
    EXPECT_TRUE(update.restarted && update.lights_built);
    EXPECT_EQ(
        update.trees_built + update.top_level_built + update.instances_uploaded + update.materials_uploaded,
        0u);
    renderer.render();
    EXPECT_EQ(relative_error(renderer.radiance(), render(device(), scene)), 0.0f);
  }
  scene.lights.edit(1).name = "Renamed";
  EXPECT_FALSE(renderer.set_scene(scene).restarted);
  scene.nodes.edit(kSpot).light = 999;
  EXPECT_THROW(renderer.set_scene(scene), std::invalid_argument);
}

TEST_P(Lighting, AnEditedTextureOrSkyRendersLikeAFreshOne) {
  Meter meter;
  add_sparse_ceiling(meter);
  Scene& scene = meter.scene;
  scene.output.samples = 4;
  scene.environment.kind = EnvironmentKind::Daylight;
  Renderer renderer(device());
  renderer.set_scene(scene);
  const auto apply = [&] {
    const SceneUpdate update = renderer.set_scene(scene);
    renderer.render();
    EXPECT_EQ(relative_error(renderer.radiance(), render(device(), scene)), 0.0f);
    return update;
  };
  scene.materials.edit(1).parameters.texture(TextureSlot::Emission).uv_transform[2].x = 0.25f;
  EXPECT_TRUE(apply().lights_built);
  scene.textures.edit(0).image = std::make_shared<const AnyImage>(FloatImage({1, 1}, Vec4(2.0f)));
  EXPECT_TRUE(apply().lights_built);
  scene.environment.daylight.azimuth = 20.0f;
  EXPECT_FALSE(apply().environment_built);
  scene.environment.daylight.elevation = 10.0f;
  EXPECT_TRUE(apply().environment_built);
}

TEST_P(Lighting, BrokenLightsAreLeftOut) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  Meter meter;
  meter.builder.place_light({}, kY);
  meter.builder.place_light({}, Vec3(nan));
  meter.builder.place_light({}, 2.0f * kY);
  meter.scene.lights.edit(2).intensity = nan;
  const uint32_t glow = meter.builder.add_material("", emitter(Vec3(1.0f)));
  meter.builder.add_mesh("Collapsed", make_ball(4), glow, scaling(Vec3(0.0f)));
  meter.builder.add_mesh("Not finite", make_quad(Vec3(nan), kX, kZ), glow);
  meter.builder.add_mesh("Empty", {}, glow);
  EXPECT_NEAR(meter.irradiance(device()).r, 1.0f, 1e-4f);
}

}  // namespace
}  // namespace glimmer::test
