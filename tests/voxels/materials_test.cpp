// Pictures of voxels, against those of the same things as triangles.
#include "cubes.h"
#include "glimmer/math/rainbow.h"
#include "support/devices.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(VoxelLooks);

Scene under_sky(uint32_t samples) {
  return {.camera = {.eye = {40, 35, 60}, .target = Vec3(0.0f)},
          .environment = {.kind = EnvironmentKind::Sky},
          .output = {{32, 32}, samples}};
}

void add_boxes(Scene& scene, std::span<const Voxel> voxels, const MaterialParameters& material,
               const Transform& transform = {}) {
  SceneBuilder builder(scene, std::to_string(scene.nodes.size()));
  builder.add_mesh("Boxes", as_boxes(voxels), builder.add_material("", material), transform);
}

void expect_alike(const FloatImage& image, const FloatImage& reference, float tolerance) {
  EXPECT_NEAR(average(mean_color(image)) / average(mean_color(reference)), 1.0f, tolerance);
  EXPECT_LT(relative_error(shrink(image, 8), shrink(reference, 8)), 3.0f * tolerance);
}

TEST_P(VoxelLooks, MatchBoxesAtAnyScaleAndPlace) {
  Random random(1);
  const std::vector<Voxel> voxels = scatter_voxels(random);
  Scene boxes = under_sky(32);
  add_boxes(boxes, voxels, plastic(Vec3(1.0f), 0.4f));
  const FloatImage reference = render(device(), boxes);
  for (const auto& [scale, away] : {std::pair{1e-3f, 0.0f}, {1.0f, 0.0f}, {1e5f, 0.0f}, {0.08f, 100.0f}}) {
    SCOPED_TRACE(scale);
    const Transform to_world = translation(Vec3(away)) * scaling(Vec3(scale));
    Scene scene = under_sky(32);
    scene.camera.eye = transform_point(to_world, scene.camera.eye);
    scene.camera.target = to_world.translation;
    add_voxels(scene, voxels, plastic(Vec3(1.0f), 0.4f), to_world);
    expect_alike(render(device(), scene), reference, 0.005f);
  }
}

TEST_P(VoxelLooks, WhiteOnesVanishInAFurnace) {
  Random random(2);
  std::vector<Voxel> voxels = scatter_voxels(random);
  for (Voxel& voxel : voxels) voxel.color = Voxel().color;
  Scene scene = under_sky(16);
  scene.environment = {.kind = EnvironmentKind::Color, .color = Vec3(1.0f)};
  scene.paths.max_depth = 200;
  add_voxels(scene, voxels, lambert(Vec3(1.0f)), random_transform(random, 1.0f));
  EXPECT_NEAR(average(mean_color(render(device(), scene))), 1.0f, 0.005f);
}

TEST_P(VoxelLooks, NoLightEntersAClosedRoom) {
  std::vector<Voxel> walls = fill_cells(IVec3(3000), IVec3(3004));
  std::erase_if(walls, [](const Voxel& voxel) {
    return max_component(magnitudes(Vec3(voxel.corner) - 3001.5f)) < 1.0f;
  });
  const Transform to_world = rotation({1, 2, 3}, 40.0f) * scaling(Vec3(0.05f));
  Scene scene = under_sky(64);
  scene.camera = {.eye = transform_point(to_world, Vec3(3002.0f)), .target = Vec3(0.0f), .fov = 120.0f};
  add_voxels(scene, walls, lambert(Vec3(1.0f)), to_world);
  EXPECT_EQ(mean_color(render(device(), scene)), Vec3(0.0f));
}

TEST_P(VoxelLooks, GlassIsOneSolid) {
  MaterialParameters tinted = glass(1.5f);
  tinted.attenuation_color = {0.9f, 0.5f, 0.3f};
  tinted.attenuation_distance = 16.0f;
  Scene block = under_sky(32);
  add_boxes(block, std::vector{Voxel{.level = 4}}, tinted);
  const FloatImage reference = render(device(), block);

  Scene cells = under_sky(32);
  add_voxels(cells, fill_cells(IVec3(0), IVec3(16)), tinted);
  expect_alike(render(device(), cells), reference, 0.005f);

  Scene halves = under_sky(128);
  halves.paths.max_depth = block.paths.max_depth = 64;  // Passing from one to the other takes a bounce.
  block.output = halves.output;
  add_voxels(halves, fill_cells(IVec3(0), {16, 16, 7}), tinted);
  add_voxels(halves, fill_cells({0, 0, 7}, IVec3(16)), tinted);
  expect_alike(render(device(), halves), render(device(), block), 0.005f);
}

TEST_P(VoxelLooks, TheWaterAroundGlassOnesGoesOnBeyondThem) {
  MaterialParameters water = glass(1.0f);
  water.attenuation_color = Vec3(0.5f);
  water.attenuation_distance = 4.0f;
  Scene scene{.camera = {.eye = {8.3f, 8.2f, 40.0f}, .target = {8.3f, 8.2f, 0.0f}, .fov = 1.0f},
              .output = {{8, 8}, 256}};
  add_boxes(scene, std::vector{Voxel{.level = 4}}, water);
  add_voxels(scene, fill_cells({6, 6, 10}, {10, 10, 14}), glass(1.0f));
  add_voxels(scene, fill_cells({6, 6, 1}, {10, 10, 2}), emitter(Vec3(1.0f)));
  // The lamp is behind 2 cells of water, the glass, and 8 more of water.
  EXPECT_NEAR(average(mean_color(render(device(), scene))), std::pow(0.5f, 10.0f / 4.0f), 0.005f);
}

TEST_P(VoxelLooks, GlassShowsTheVoxelsThatItTouches) {
  Scene scene{.camera = {.eye = {0.3f, 0.2f, 9.0f}, .target = {0.5f, 0.5f, 0.0f}, .fov = 2.0f},
              .output = {{8, 8}, 256}};
  add_voxels(scene, fill_cells({-4, -4, 0}, {4, 4, 3}), glass(1.5f));
  add_voxels(scene, fill_cells({-4, -4, -1}, {4, 4, 0}), emitter(Vec3(1.0f)));
  // What is not reflected gets out, spread over a solid angle that is larger by the index squared.
  EXPECT_NEAR(average(mean_color(render(device(), scene))), 0.96f / square(1.5f), 0.005f);
}

TEST_P(VoxelLooks, GlowingOnesLightTheSceneAsBoxesDo) {
  std::vector<Voxel> lamps = fill_cells({0, 4, 0}, {3, 6, 2});
  lamps.push_back({{-8, 4, 4}, 2});
  lamps.push_back({{-4, 5, 5}});
  const Transform to_world = rotation({1, 0, 1}, 20.0f) * scaling({1.5f, 1.0f, -1.0f});
  Stage stage;
  stage.add_floor(0.0f, 100.0f, lambert(Vec3(0.5f)));
  stage.scene.camera = {.eye = {0, 1, 8}, .target = {0, 0, 6}, .fov = 30.0f};
  stage.scene.paths.max_depth = 1;
  Scene boxes = stage.scene;
  add_boxes(boxes, lamps, emitter(Vec3(5.0f)), to_world);
  const float expected = average(mean_color(render(device(), boxes)));

  add_voxels(stage.scene, lamps, emitter(Vec3(5.0f)), to_world);
  for (const LightPicking picking : {LightPicking::ByTree, LightPicking::ByPower}) {
    for (const LightSearch search : {LightSearch::Both, LightSearch::ByLight}) {
      stage.scene.paths.light_picking = picking;
      stage.scene.paths.light_search = search;
      EXPECT_NEAR(average(mean_color(render(device(), stage.scene))) / expected, 1.0f, 0.02f);
    }
  }
}

TEST_P(VoxelLooks, FadeAsOneSurface) {
  Scene scene{.camera = {.eye = {0.3f, 0.2f, 9.0f}, .fov = 10.0f},
              .environment = {.kind = EnvironmentKind::Color, .color = Vec3(1.0f)},
              .output = {{16, 16}, 64}};
  add_voxels(scene, fill_cells(IVec3(-4), IVec3(4)),
             {.base_color = Vec3(0.0f), .specular = 0.0f, .opacity = 0.5f, .alpha_mode = AlphaMode::Blend});
  EXPECT_NEAR(average(mean_color(render(device(), scene))), 0.25f, 0.015f);
}

TEST_P(VoxelLooks, ColoursAndPlacesAreLive) {
  Scene scene{.camera = {.eye = {0.5f, 7.5f, 9.0f}, .target = {0.5f, 7.5f, 0.0f}, .fov = 1.0f},
              .output = {{2, 2}, 1}};
  add_voxels(scene, {{{0, 0, 0}, 3, {255, 0, 0}}}, {.base_color = Vec3(1.0f), .unlit = true});
  Rendered rendered(device(), scene);
  EXPECT_LT(distance(mean_color(rendered.radiance()), Vec3(1, 0, 0)), 1e-5f);

  scene.materials.edit(0).parameters.color_by_height = true;
  EXPECT_EQ(rendered.redo(scene).geometries_uploaded, 0u);
  EXPECT_LT(distance(mean_color(rendered.radiance()), srgb_to_linear(rainbow(7.5f / 8.0f))), 1e-5f);

  scene.nodes.edit(0).transform = translation({0, 6, 0});
  const SceneUpdate update = rendered.redo(scene);
  EXPECT_EQ(update.geometries_uploaded + update.trees_built, 0u);
  EXPECT_LT(distance(mean_color(rendered.radiance()), srgb_to_linear(rainbow(1.5f / 8.0f))), 1e-5f);

  scene.nodes.edit(0).hidden = true;
  rendered.redo(scene);
  EXPECT_EQ(mean_color(rendered.radiance()), Vec3(0.0f));
}

}  // namespace
}  // namespace glimmer::test
