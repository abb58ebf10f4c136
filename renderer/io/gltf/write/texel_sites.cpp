#include "glimmer/io/gltf/write/texel_sites.h"

namespace glimmer::gltf {
namespace {

float cross_2d(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

}  // namespace

TexelSites::TexelSites(const Mesh& mesh, Vec3 scale, ImageSize size)
    : mesh_(mesh), scale_(scale), triangles_(size, kNone) {
  Bounds box{Vec3(0.0f), Vec3(1.0f)};
  for (const Vec2 uv : mesh.uvs[0]) {
    if (is_finite(uv.x + uv.y)) box = merge(box, Vec3(uv, 0.0f));
  }
  const Vec2 shrink = 1.0f / Vec2(box.size());
  uv_transform_ = {{shrink.x, 0.0f}, {0.0f, shrink.y}, -shrink * Vec2(box.lower)};
  rasterise();
  spread();
}

Vec2 TexelSites::in_texels(uint32_t vertex) const {
  return uv_transform_ * Vec3(mesh_.uvs[0][vertex], 1.0f) *
         Vec2(triangles_.size.width, triangles_.size.height);
}

Vec2 TexelSites::weights_at(uint32_t triangle, uint32_t x, uint32_t y) const {
  const UVec3 corners = mesh_.triangles[triangle];
  const Vec2 a = in_texels(corners.x);
  const Vec2 to_b = in_texels(corners.y) - a;
  const Vec2 to_c = in_texels(corners.z) - a;
  const Vec2 offset = Vec2(x, y) + 0.5f - a;
  return Vec2(cross_2d(offset, to_c), cross_2d(to_b, offset)) / cross_2d(to_b, to_c);
}

void TexelSites::rasterise() {
  // Past this many layers the image is of no use, and tiled UVs would take hours.
  constexpr size_t kMostTestsForTexel = 64;
  const Vec2 size(triangles_.size.width, triangles_.size.height);
  size_t tests = 0;
  size_t covered = 0;
  size_t shared = 0;
  for (uint32_t triangle = 0; triangle < mesh_.triangles.size(); ++triangle) {
    const UVec3 corners = mesh_.triangles[triangle];
    const std::array points{in_texels(corners.x), in_texels(corners.y), in_texels(corners.z)};
    const float area = std::abs(cross_2d(points[1] - points[0], points[2] - points[0]));
    if (!(area > 0.0f && is_finite(area)) || !(mesh_.triangle(triangle).area() > 0.0f)) continue;
    const glm::uvec2 first(glm::max(glm::min(glm::min(points[0], points[1]), points[2]), 0.0f));
    const glm::uvec2 end(glm::min(glm::max(glm::max(points[0], points[1]), points[2]) + 1.0f, size));
    for (uint32_t y = first.y; y < end.y; ++y) {
      for (uint32_t x = first.x; x < end.x; ++x, ++tests) {
        const Vec2 weights = weights_at(triangle, x, y);
        if (min(min(weights.x, weights.y), 1.0f - weights.x - weights.y) < 0.0f) continue;
        ++(std::exchange(triangles_.at(x, y), triangle) == kNone ? covered : shared);
      }
    }
    if (shared > covered && tests > kMostTestsForTexel * triangles_.pixels.size()) break;
  }
  overlaps_ = 20 * shared > covered;
}

void TexelSites::spread() {
  constexpr int kMargin = 4;
  const auto [width, height] = triangles_.size;
  for (int round = 0; round < kMargin; ++round) {
    const Image<uint32_t> before = triangles_;
    for (uint32_t y = 0; y < height; ++y) {
      for (uint32_t x = 0; x < width; ++x) {
        if (before.at(x, y) != kNone) continue;
        triangles_.at(x, y) = std::min({before.at(min(x + 1, width - 1), y), before.at(max(x, 1u) - 1, y),
                                        before.at(x, min(y + 1, height - 1)), before.at(x, max(y, 1u) - 1)});
      }
    }
  }
}

std::optional<TexelSite> TexelSites::at(uint32_t x, uint32_t y, uint32_t uv_set) const {
  const uint32_t triangle = triangles_.at(x, y);
  if (triangle == kNone) return std::nullopt;
  const UVec3 corners = mesh_.triangles[triangle];
  const Vec2 weights = weights_at(triangle, x, y);
  const auto blend = [&](const auto& values) {
    return interpolate(values[corners.x], values[corners.y], values[corners.z], weights);
  };
  const Vec3 to_b = scale_ * (mesh_.positions[corners.y] - mesh_.positions[corners.x]);
  const Vec3 to_c = scale_ * (mesh_.positions[corners.z] - mesh_.positions[corners.x]);
  const Vec3 flat = normalize_or(cross(to_b, to_c), {0, 0, 1});
  const Vec3 normal =
      mesh_.normals.empty() ? flat : facing(normalize_or(blend(mesh_.normals) / scale_, flat), flat);
  const float area = length(cross(to_b, to_c));

  const Vec2 texels_to_b = in_texels(corners.y) - in_texels(corners.x);
  const Vec2 texels_to_c = in_texels(corners.z) - in_texels(corners.x);
  const float texels = cross_2d(texels_to_b, texels_to_c);
  const Vec4 tangent = mesh_.tangents.empty()
                           ? Vec4((to_b * texels_to_c.y - to_c * texels_to_b.y) / texels, -texels)
                           : blend(mesh_.tangents) * Vec4(scale_, 1.0f);
  const Vec3 right = normalize_or(Vec3(tangent) - normal * dot(normal, Vec3(tangent)), frame_about(normal).x);
  const Vec3 up = tangent.w < 0.0f ? cross(right, normal) : cross(normal, right);

  const std::vector<Vec2>& uvs = mesh_.uvs[mesh_.uvs[uv_set].empty() ? 0 : uv_set];
  const auto uv_along = [&](Vec3 step) {
    return (dot(cross(step, to_c), flat) * (uvs[corners.y] - uvs[corners.x]) +
            dot(cross(to_b, step), flat) * (uvs[corners.z] - uvs[corners.x])) /
           area;
  };
  const float width = std::sqrt(area / std::abs(texels));
  return TexelSite{
      {blend(uvs), width * length(uv_along(right)), scale_ * blend(mesh_.positions), normal, width},
      right,
      up,
      uv_along(right),
      uv_along(up)};
}

}  // namespace glimmer::gltf
