#include "glimmer/io/scans/point_cloud.h"
#include "glimmer/scene/recipes.h"
#include "glimmer/scene/subject.h"
#include "support/devices.h"
#include "support/scenes.h"
#include "support/stage.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(Points);

Scene cloud_of(size_t count, const std::function<PointRecord(size_t)>& record) {
  Import import("cloud");
  add_point_cloud(count, record, import);
  Scene scene = std::move(import).finish().scene;
  scene.environment = {.kind = EnvironmentKind::Color};
  scene.output = {{32, 32}, 16};
  return scene;
}

/// Rings in the plane z = 0, out to a radius of 10, whose spacing grows with their radius as a scanner's
/// does.
PointRecord scanned_ring(size_t index) {
  const size_t ring = index / 400;
  return {DVec3(10.0f * std::pow(0.975f, static_cast<float>(ring)) *
                    unit_circle(static_cast<float>(index % 400) / 400.0f),
                0.0)};
}

TEST(PointSizes, AreHalfTheDistanceToTheEighthNeighbour) {
  Random random(1);
  std::vector<Vec3> positions(5000);
  for (Vec3& position : positions) position = Vec3(random.uniform2() * Vec2(1, 20), 0.0f);
  const auto cloud = make_point_cloud(positions, {});
  size_t exact = 0;
  for (size_t index = 0; index < positions.size(); index += 10) {
    std::vector<float> distances(positions.size());
    std::ranges::transform(positions, distances.begin(),
                           [&](Vec3 other) { return distance(other, positions[index]); });
    std::ranges::nth_element(distances, distances.begin() + 8);
    const float ratio = cloud->as<Scan>()->data->points[index].radius / distances[8];
    EXPECT_LT(ratio, 0.5021f);
    exact += ratio > 0.5019f;
  }
  EXPECT_GT(exact, 480u) << "only those that stand out from their neighbours are kept smaller";
}

TEST(PointSizes, StraysAndCopiesChangeNeitherTheSizesNorTheFraming) {
  constexpr size_t kCount = 40'000;
  const Scene clean = cloud_of(kCount, scanned_ring);
  const Scene stray = cloud_of(kCount + 505, [](size_t index) {
    if (index < kCount) return scanned_ring(index);
    return index < kCount + 5 ? PointRecord{DVec3(3000.0, index - kCount, 0.0)} : PointRecord{};
  });
  EXPECT_LT(distance(stray.camera.eye, clean.camera.eye), 0.5f);
  const std::vector<Sphere>& points = stray.geometries[0]->as<Scan>()->data->points;
  EXPECT_LT(std::ranges::max(points, {}, &Sphere::radius).radius, 0.3f);
  EXPECT_GT(std::ranges::min(points, {}, &Sphere::radius).radius, 0.0f);
}

TEST_P(Points, AScanClosesUpNearAndFarAndFollowsItsSizeFactor) {
  Scene scene = cloud_of(40'000, scanned_ring);
  scene.materials.edit(0).parameters = {.base_color = Vec3(0.0f), .unlit = true};
  for (const float x : {1.2f, 8.0f}) {
    scene.camera = {.eye = {x, 0, 100}, .target = {x, 0, 0}, .fov = 0.15f * x};
    scene.nodes.edit(0).points.size = 1.0f;
    Rendered renderer(device(), scene);
    EXPECT_LT(mean_color(renderer.radiance()).r, 0.001f) << x;
    // A cell is 0.0157 by 0.0253 of the radius, and its diagonal is the distance to the eighth neighbour.
    scene.nodes.edit(0).points.size = 0.4f;
    renderer.redo(scene);
    const float radius = 0.4f * 0.502f * std::hypot(0.0157f, 0.0253f);
    EXPECT_NEAR(mean_color(renderer.radiance()).r, 1.0f - kPi * square(radius) / (0.0157f * 0.0253f), 0.03f)
        << x;
  }
}

TEST_P(Points, GiveThePictureThatTheSameSpheresGive) {
  Random random(3);
  std::vector<Vec3> positions(2000);
  for (Vec3& position : positions) position = random.uniform3(-1.0f, 1.0f);
  Stage stage;
  Scene& scene = stage.scene;
  stage.add_floor(-1.5f, 10.0f, lambert(Vec3(0.5f)));
  const uint32_t cloud = scene.geometries.push_back(make_point_cloud(positions, {}));
  stage.builder.add_node({.transform = random_transform(random, 0.1f),
                          .geometry = cloud,
                          .material = stage.material({.emission_strength = 2.0f})});
  scene.paths.integrator = Integrator::Plain;
  // A GPU shades the two by different kernels, and each bounce among small balls magnifies their rounding.
  scene.paths.max_depth = 2;
  scene.output.samples = 64;
  const FloatImage as_points = render(device(), scene);
  ShapeSet spheres;
  for (const Sphere& point : scene.geometries[cloud]->as<Scan>()->data->points)
    spheres.push_back(make_shape(point));
  scene.geometries.edit(cloud) = std::make_shared<const Geometry>(std::move(spheres));
  EXPECT_LT(relative_error(as_points, render(device(), scene)), 0.01f);
}

TEST_P(Points, TakeTheColoursThatTheirStyleChooses) {
  Scene scene = cloud_of(40'000, [](size_t index) {
    const DVec3 position = scanned_ring(index).position;
    return PointRecord{position, {255, 0, 0}, position.y > 0.0 ? 900.0f : 100.0f, 9};
  });
  scene.materials.edit(0).parameters.unlit = true;
  scene.camera = {.eye = {0, 5, 100}, .target = {0, 5, 0}, .fov = 0.1f};
  const auto color_by = [&](PointColors source) {
    scene.nodes.edit(0).points.colors = source;
    return mean_color(render(device(), scene));
  };
  EXPECT_LT(distance(color_by(PointColors::Auto), Vec3(1, 0, 0)), 1e-3f);
  EXPECT_LT(distance(color_by(PointColors::Intensity), Vec3(0.9f)), 1e-3f);
  EXPECT_LT(distance(color_by(PointColors::Height), srgb_to_linear(rainbow(0.75f))), 0.03f);
  EXPECT_LT(distance(color_by(PointColors::None), Vec3(1.0f)), 1e-3f);
  const Vec3 water = color_by(PointColors::Class);
  EXPECT_GT(water.b, 2.0f * max(water.r, water.g));
}

}  // namespace
}  // namespace glimmer::test
