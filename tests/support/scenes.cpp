#include "support/scenes.h"

#include "glimmer/engine/renderer.h"

namespace glimmer::test {

Mesh make_ball(uint32_t steps, float bumps) {
  return make_surface(2 * steps, steps, [=](float u, float v) {
    const Vec2 around = unit_circle(u);
    const Vec2 meridian = unit_circle(0.5f * v);
    const float radius = 1.0f + bumps * unit_circle(5.0f * u).y * unit_circle(2.0f * v).y;
    return radius * Vec3(meridian.y * around.y, -meridian.x, meridian.y * around.x);
  });
}

Mesh make_soup(Random& random, uint32_t count) {
  Mesh mesh;
  for (uint32_t index = 0; index < count; ++index) {
    const Vec3 center = random.uniform3(-1.0f, 1.0f);
    const float size = 0.01f + std::pow(random.uniform(), 12.0f);
    for (int corner = 0; corner < 3; ++corner)
      mesh.positions.push_back(center + random.uniform3(-size, size));
    mesh.triangles.push_back(3 * index + UVec3(0, 1, 2));
  }
  return mesh;
}

Vec3 random_direction(Random& random) { return sample_spherical_cap(random.uniform2(), 2.0f); }

Transform random_transform(Random& random, float spread) {
  const auto turn = [&] {
    const Vec3 axis = random_direction(random);
    return rotation(axis, random.uniform(0.0f, 360.0f));
  };
  const Transform first = turn();
  const Transform second = turn();
  const float mirror = random.uniform() < 0.5f ? -1.0f : 1.0f;
  const Transform stretch = scaling(mirror * random.uniform3(0.4f, 1.4f));
  return translation(random.uniform3(-spread, spread)) * second * stretch * first;
}

Environment sampled_grey_map(float radiance) {
  FloatImage image({256, 128}, Vec4(radiance));
  image.pixels.back() *= 2.0f;
  return {.kind = EnvironmentKind::Image, .image = std::make_shared<const FloatImage>(std::move(image))};
}

Scene scene_of(Mesh mesh, const Transform& transform) {
  Scene scene;
  SceneBuilder builder(scene, "test");
  builder.add_mesh("Mesh", std::move(mesh), builder.add_material("Grey", {}), transform);
  return scene;
}

FloatImage render(const Device& device, const Scene& scene) {
  Renderer renderer(device);
  renderer.set_scene(scene);
  renderer.render();
  if (renderer.stats().nonfinite_samples != 0) throw std::runtime_error("some samples were not finite");
  return renderer.radiance();
}

Vec3 mean_color(const FloatImage& image) {
  glm::dvec3 total(0.0);
  for (const Vec4& pixel : image.pixels) total += glm::dvec3(pixel);
  return total / static_cast<double>(image.pixels.size());
}

FloatImage shrink(const FloatImage& image, uint32_t side) {
  FloatImage small({image.size.width / side, image.size.height / side}, Vec4(0.0f));
  for (uint32_t y = 0; y < small.size.height * side; ++y) {
    for (uint32_t x = 0; x < small.size.width * side; ++x) {
      small.at(x / side, y / side) += image.at(x, y) / static_cast<float>(side * side);
    }
  }
  return small;
}

float relative_error(const FloatImage& image, const FloatImage& reference) {
  if (image.size != reference.size) throw std::invalid_argument("the images differ in size");
  double total = 0.0;
  for (size_t index = 0; index < image.pixels.size(); ++index) {
    total += length_squared(Vec3(image.pixels[index] - reference.pixels[index])) / 3.0;
  }
  return static_cast<float>(std::sqrt(total / static_cast<double>(image.pixels.size()))) /
         average(mean_color(reference));
}

}  // namespace glimmer::test
