// Scenes whose radiance is known exactly.
#include "glimmer/io/samples.h"
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_WITH_EACH_TRACER(Analytic);

TEST_P(Analytic, WhiteThingsVanishInAFurnace) {
  MaterialParameters pane = glass(1.5f, 0.4f);
  pane.thin_walled = true;
  MaterialParameters gauze = lambert(Vec3(1.0f));
  gauze.alpha_mode = AlphaMode::Blend;
  gauze.opacity = 0.5f;
  const Vec3 white(1.0f);
  const std::vector materials{lambert(white),
                              plastic(white, 0.0f),
                              plastic(white, 0.5f),
                              metal(white, 0.0f),
                              metal(white, 0.7f),
                              glass(1.5f),
                              glass(1.5f, 0.6f),
                              glass(1.0f, 0.3f),
                              pane,
                              gauze};
  for (size_t index = 0; index < 2 * materials.size(); ++index) {
    Stage stage;
    const uint32_t material = stage.material(materials[index / 2]);
    stage.scene.environment = {.kind = EnvironmentKind::Color};
    if (index % 2 == 0) {
      stage.builder.add_sphere("Sphere", {}, material);
    } else {  // Coarse, so that shading normals differ much from the real ones; and lit by a map, which is
              // sampled.
      stage.builder.add_mesh("Ball", make_ball(12, 0.15f), material);
      stage.scene.environment = sampled_grey_map(1.0f);
    }
    stage.scene.camera.fov = 18.0f;
    stage.scene.paths.max_depth = 200;
    EXPECT_NEAR(mean_color(render(device(), stage.scene)).x, 1.0f, 0.01f) << "case " << index;
  }
}

TEST_P(Analytic, AGlowingRoomFollowsTheGeometricSeriesOfItsBounces) {
  MaterialParameters wall = lambert({0.5f, 0.25f, 0.75f});
  wall.emission_strength = 1.0f;
  Random random(1);
  for (const bool is_sphere : {true, false}) {
    Stage stage;
    wall.emits_both_sides = !is_sphere;
    const uint32_t geometry = is_sphere
                                  ? stage.builder.add_geometry(ShapeSet{make_shape(Sphere{.radius = -3.0f})})
                                  : stage.builder.add_geometry(make_box(Vec3(5.0f)));
    stage.builder.add_node({"Room", kNone, random_transform(random, 0.2f), geometry, stage.material(wall)});
    stage.scene.camera.eye = {0.1f, 0.2f, 0.3f};
    for (const uint32_t depth : {0u, 1u, 3u, 60u}) {
      stage.scene.paths.max_depth = depth;
      const Vec3 expected = (1.0f - pow(wall.base_color, Vec3(depth + 1.0f))) / (1.0f - wall.base_color);
      EXPECT_LT(max_component(magnitudes(mean_color(render(device(), stage.scene)) / expected - 1.0f)), 0.01f)
          << "depth " << depth;
    }
  }
}

TEST_P(Analytic, ASphereLightsAFloorByTheSquareOfItsSine) {
  Stage stage;
  stage.look_at_floor();
  stage.builder.add_sphere("Lamp", {{3, 4, 0}, 1.5f}, stage.material(emitter(Vec3(10.0f))));
  const float expected = 0.5f * 10.0f * square(1.5f / 5.0f) * 0.8f;
  EXPECT_NEAR(mean_color(render(device(), stage.scene)).x / expected, 1.0f, 0.003f);
}

TEST_P(Analytic, ASquareLightsAFloorByItsFormFactorAndOnlyFromItsFront) {
  Stage stage;
  stage.look_at_floor();
  const uint32_t lamp =
      stage.builder.add_mesh("Lamp", make_quad(Vec3(0.0f), kX, kZ), stage.material(emitter(Vec3(1.0f))),
                             translation(kY) * scaling({-2, 5, 2}));
  const float form_factor = 4.0f / kPi * std::sqrt(0.5f) * std::atan(std::sqrt(0.5f));
  EXPECT_NEAR(mean_color(render(device(), stage.scene)).x / (0.5f * form_factor), 1.0f, 0.003f);

  stage.scene.environment = sampled_grey_map(3.0f);
  EXPECT_NEAR(mean_color(render(device(), stage.scene)).x / (0.5f * (3.0f - 2.0f * form_factor)), 1.0f,
              0.005f);

  stage.scene.environment = {};
  stage.scene.nodes.edit(lamp).transform = translation(kY) * rotation(kX, 180.0f);
  EXPECT_EQ(mean_color(render(device(), stage.scene)).x, 0.0f);
}

TEST_P(Analytic, CutOutsLetLightAndShadowRaysThrough) {
  Stage stage;
  stage.look_at_floor();
  stage.builder.add_sphere("Lamp", {{0, 4, 0}, 1.0f}, stage.material(emitter(Vec3(32.0f))));
  ByteImage mask({2, 1});
  mask.pixels = {{255, 255, 255, 0}, {255, 255, 255, 255}};
  MaterialParameters leaf = lambert(Vec3(0.0f));
  leaf.texture(TextureSlot::Opacity) = {
      stage.builder.add_texture({"Mask", std::make_shared<const AnyImage>(mask), {.bilinear = false}}), 0, 3};
  const uint32_t screen = stage.material(leaf);
  stage.builder.add_mesh("Screen", make_quad(kY, 4.0f * kX, 4.0f * kZ), screen);
  const auto brightness = [&](AlphaMode mode, float opacity) {
    stage.scene.materials.edit(screen).parameters.alpha_mode = mode;
    stage.scene.materials.edit(screen).parameters.opacity = opacity;
    return mean_color(render(device(), stage.scene)).x;
  };
  EXPECT_EQ(brightness(AlphaMode::Opaque, 0.0f), 0.0f);
  EXPECT_NEAR(brightness(AlphaMode::Mask, 1.0f), 0.5f, 0.005f);
  EXPECT_NEAR(brightness(AlphaMode::Mask, 0.4f), 1.0f, 0.005f);
  EXPECT_NEAR(brightness(AlphaMode::Blend, 0.6f), 0.7f, 0.01f);
}

TEST_P(Analytic, AHollowSphereHasFourSurfacesThatReflect) {
  Stage stage;
  const uint32_t material = stage.material(glass(1.5f));
  stage.builder.add_sphere("Outside", {.radius = 1.0f}, material);
  stage.builder.add_sphere("Inside", {.radius = -0.999f}, material);
  stage.builder.add_mesh("Lamp", make_quad(-3.0f * kZ, 0.1f * kX, 0.1f * kY),
                         stage.material(emitter(Vec3(1.0f))));
  stage.scene.camera.fov = 0.01f;
  stage.scene.paths.max_depth = 64;
  EXPECT_NEAR(mean_color(render(device(), stage.scene)).x, 0.96f / (1.0f + 3.0f * 0.04f),
              0.005f);  // Stokes's pile of plates.

  // Off the axis, a thin shell still lets a ray go straight on, where a solid ball would bend it past the
  // lamp.
  stage.scene.camera = {.eye = {0.5f, 0, 5}, .target = {0.5f, 0, 0}, .fov = 0.01f};
  stage.scene.nodes.edit(2).transform = translation(0.5f * kX);
  EXPECT_GT(mean_color(render(device(), stage.scene)).x, 0.8f);
}

TEST_P(Analytic, ALensBlursAPointIntoItsCircleOfConfusion) {
  Stage stage;
  stage.builder.add_sphere("Point", {.radius = 0.05f}, stage.material(emitter(Vec3(1.0f))));
  stage.scene.camera = {.eye = 10.0f * kZ, .fov = 0.001f, .aperture = 0.4f, .focus_distance = 10.0f};
  EXPECT_EQ(mean_color(render(device(), stage.scene)).x, 1.0f);
  stage.scene.camera.focus_distance = 5.0f;  // The cone of rays is as wide at the point as at the lens.
  EXPECT_NEAR(mean_color(render(device(), stage.scene)).x, square(0.05f / 0.2f), 0.001f);
}

TEST_P(Analytic, ThePictureIsUprightAndFilteredAsAsked) {
  Stage stage;
  stage.builder.add_mesh("Upper right", make_quad({5, 5, 0}, 10.0f * kX, 10.0f * kY),
                         stage.material(emitter(Vec3(1.0f))));
  stage.scene.output = {{6, 6}, 1024};
  const FloatImage tent = render(device(), stage.scene);
  EXPECT_EQ(tent.at(5, 0).x, 1.0f);
  EXPECT_EQ(tent.at(0, 0).x + tent.at(5, 5).x, 0.0f);
  EXPECT_NEAR(tent.at(2, 0).x, 0.125f, 0.002f);
  stage.scene.paths.filter = {FilterKind::Box, 0.5f};
  stage.scene.camera.mirrored = true;
  const FloatImage box = render(device(), stage.scene);
  EXPECT_EQ(box.at(2, 0).x, 1.0f);
  EXPECT_EQ(box.at(3, 0).x, 0.0f);
}

TEST_P(Analytic, AnEnvironmentMapHasMinusZInItsMiddleAndTurnsAboutY) {
  FloatImage image({4, 2}, Vec4(0.0f));
  image.at(2, 0) = Vec4(1.0f);  // Up, and to the right of the middle.
  Stage stage;
  stage.scene.environment = {.kind = EnvironmentKind::Image,
                             .image = std::make_shared<const FloatImage>(image)};
  stage.scene.camera = {.eye = Vec3(0.0f), .target = {1.0f, std::sqrt(2.0f), -1.0f}, .fov = 0.01f};
  EXPECT_NEAR(mean_color(render(device(), stage.scene)).x, 1.0f, 0.01f);
  stage.scene.environment.rotation = 90.0f;
  stage.scene.camera.target.x = -1.0f;
  EXPECT_NEAR(mean_color(render(device(), stage.scene)).x, 1.0f, 0.01f);
}

TEST_P(Analytic, AMillionEqualSamplesHaveThatMean) {
  const Scene scene{.environment = {.kind = EnvironmentKind::Color, .color = Vec3(0.7f)},
                    .paths = {.max_depth = 0},
                    .output = {{1, 1}, 1u << 20}};
  EXPECT_FLOAT_EQ(render(device(), scene).at(0, 0).x, 0.7f);
}

TEST_P(Analytic, NoSurfaceShadowsItself) {
  Random random(2);
  for (int trial = 0; trial < 24; ++trial) {
    Stage stage;
    const Vec3 stretch(trial % 3 == 0 ? 300.0f : 1.0f, 1.0f, 1.0f);
    const Transform transform = scaling(Vec3(std::exp2(random.uniform(-10.0f, 17.0f)))) *
                                random_transform(random, trial % 4 == 0 ? 0.0f : 500.0f);
    const uint32_t grey = stage.material(lambert(Vec3(0.5f)));
    if (trial % 8 < 6) {
      stage.builder.add_mesh("Box", make_box(stretch), grey, transform);
    } else {
      stage.builder.add_node(
          {"Ball", kNone, transform, stage.builder.add_geometry(ShapeSet{make_shape(Sphere{})}), grey});
    }
    if (trial % 2 == 0)
      stage.scene.nodes.push_back({"Twin", kNone, scaling(Vec3(0.0f)), 0, grey});  // Makes it an instance.
    stage.scene.camera = {
        .eye = transform_point(transform, {1, 2, 3}), .target = transform.translation, .fov = 3.0f};
    stage.scene.environment.kind = EnvironmentKind::Color;
    stage.scene.output.samples = 64;
    // Every ray that leaves a convex body escapes.
    EXPECT_NEAR(mean_color(render(device(), stage.scene)).x, 0.5f, 1e-6f) << "trial " << trial;
  }
}

TEST_P(Analytic, TheImageIsTheSameAtAnyScaleAndFarFromTheOrigin) {
  Scene scene = make_cornell_box();
  scene.output = {{32, 32}, 64};
  SceneBuilder builder(scene, "extras");
  builder.add_sphere("Ball", {{-0.5f, 0.25f, 0.5f}, 0.25f},
                     builder.add_material("Plastic", plastic(Vec3(0.5f), 0.5f)));
  const FloatImage reference = render(device(), scene);
  for (const Transform& change : {scaling(Vec3(1e-3f)), scaling(Vec3(1e5f)), translation({300, -200, 100})}) {
    Scene changed = scene;
    for (uint32_t node = 0; node < scene.nodes.size(); ++node)
      changed.nodes.edit(node).transform = change * scene.nodes[node].transform;
    changed.camera.eye = transform_point(change, scene.camera.eye);
    changed.camera.target = transform_point(change, scene.camera.target);
    const FloatImage image = render(device(), changed);
    EXPECT_NEAR(mean_color(image).x / mean_color(reference).x, 1.0f, 0.003f);
    EXPECT_LT(relative_error(shrink(image, 4), shrink(reference, 4)), 0.02f);
  }
}

}  // namespace
}  // namespace glimmer::test
