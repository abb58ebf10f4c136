#include "rasteriser.h"

#include <algorithm>

namespace glimmer::test {
namespace {

struct Ellipse {
  float depth;
  Vec2 center;
  glm::mat2 covariance;
  float opacity;
  Vec3 color;
};

glm::dmat3 covariance_of(const Gaussian& splat) {
  const glm::dmat3 root = glm::inverse(
      glm::dmat3(splat.standardize({1, 0, 0}), splat.standardize({0, 1, 0}), splat.standardize({0, 0, 1})));
  return root * transpose(root);
}

void project(const ScanData& scan, const Transform& to_world, const Scene& scene,
             std::vector<Ellipse>& ellipses) {
  constexpr float kDilation = 0.3f;  // Viewers keep every splat about a pixel wide.
  const CameraAxes axes = camera_axes(scene.camera);
  const Mat3 to_view = transpose(Mat3(axes.right, -axes.up, axes.forward));
  const Vec2 size(scene.output.size.width, scene.output.size.height);
  const float focal = 0.5f * size.y / std::tan(glm::radians(0.5f * scene.camera.fov));
  const Vec3 local_eye = transform_point(inverse(to_world), scene.camera.eye);
  for (size_t index = 0; index < scan.points.size(); ++index) {
    const Vec3 center = scan.points[index].center;
    const Vec3 seen = to_view * (transform_point(to_world, center) - scene.camera.eye);
    if (!(seen.z > 0.0f)) continue;
    const glm::mat3x2 to_pixels = glm::mat3x2(Vec2(1, 0), Vec2(0, 1), -Vec2(seen) / seen.z) *
                                  (focal / seen.z) * to_view * to_world.linear;
    const Vec3 color = 0.5f + sum_harmonics(&scan.harmonics[index * harmonic_pairs(scan.degree)], scan.degree,
                                            normalize(center - local_eye));
    ellipses.push_back(
        {seen.z, 0.5f * size + focal * Vec2(seen) / seen.z,
         to_pixels * Mat3(covariance_of(scan.gaussians[index])) * transpose(to_pixels) + glm::mat2(kDilation),
         scan.gaussians[index].opacity, max(color, Vec3(0.0f))});
  }
}

void draw(const Ellipse& ellipse, Image<Vec3>& image) {
  const Vec2 reach = 3.0f * glm::sqrt(Vec2(ellipse.covariance[0][0], ellipse.covariance[1][1]));
  const Vec2 size(image.size.width, image.size.height);
  const glm::uvec2 first(glm::clamp(ellipse.center - reach, Vec2(0.0f), size));
  const glm::uvec2 end(glm::clamp(ellipse.center + reach + 1.0f, Vec2(0.0f), size));
  const glm::mat2 conic = glm::inverse(ellipse.covariance);
  for (uint32_t y = first.y; y < end.y; ++y) {
    for (uint32_t x = first.x; x < end.x; ++x) {
      const Vec2 offset = Vec2(x, y) + 0.5f - ellipse.center;
      const float alpha = min(ellipse.opacity * std::exp(-0.5f * dot(offset, conic * offset)), 0.99f);
      if (alpha >= 1.0f / 255.0f) image.at(x, y) = glm::mix(image.at(x, y), ellipse.color, alpha);
    }
  }
}

}  // namespace

Image<Vec3> rasterise_splats(const Scene& scene, Vec3 background) {
  const std::vector<Transform> to_world = world_transforms(scene);
  std::vector<Ellipse> ellipses;
  for (uint32_t node = 0; node < scene.nodes.size(); ++node)
    project(*scene.geometries[scene.nodes[node].geometry]->as<Scan>()->data, to_world[node], scene, ellipses);
  std::ranges::sort(ellipses, std::greater(), &Ellipse::depth);
  Image<Vec3> image(scene.output.size, background);
  for (const Ellipse& ellipse : ellipses) draw(ellipse, image);
  return image;
}

}  // namespace glimmer::test
