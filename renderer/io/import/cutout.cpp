#include "glimmer/io/import/cutout.h"

#include "glimmer/math/hash.h"

namespace glimmer {
namespace {

constexpr size_t kAlphaProbes = 4096;

struct AlphaCounts {
  size_t clear = 0;
  size_t solid = 0;
  size_t between = 0;

  void add(float alpha) {
    constexpr float kNoise = 0.05f;  // What lossy compression leaves.
    ++(alpha < kNoise ? clear : alpha > 1.0f - kNoise ? solid : between);
  }
};

/// Reads the nearest texel, since filtering would blur a hard edge into intermediate values.
float alpha_near(const Pattern& alpha, Vec2 point) {
  const Vec2 size(alpha.layer->size.width, alpha.layer->size.height);
  return alpha.at((floor(point * size) + 0.5f) / size).x;
}

AlphaCounts count_over_image(const Pattern& alpha) {
  Random random(0);
  AlphaCounts counts;
  for (size_t probe = 0; probe < kAlphaProbes; ++probe) counts.add(alpha_near(alpha, random.uniform2()));
  return counts;
}

/// The triangles get even shares of the probes. A mesh without UVs may show any part of the image.
AlphaCounts count_over_faces(const Pattern& alpha, std::span<const Mesh* const> meshes) {
  const glm::mat3x2 to_image = flipped_uv_transform(alpha.layer->mapping.scale, alpha.layer->mapping.offset);
  size_t total = 0;
  for (const Mesh* mesh : meshes) total += mesh->triangles.size();
  Random random(0);
  AlphaCounts counts;
  for (const Mesh* mesh : meshes) {
    const size_t triangles = mesh->triangles.size();
    const size_t probes = triangles == 0 ? 0 : 1 + kAlphaProbes * triangles / total;
    for (size_t probe = 0; probe < probes; ++probe) {
      Vec2 point = random.uniform2();
      if (const std::vector<Vec2>& uvs = mesh->uvs[0]; !uvs.empty()) {
        const UVec3 corners = mesh->triangles[random.bits() % triangles];
        const Vec2 weights = point.x + point.y > 1.0f ? 1.0f - point : point;
        point = to_image * Vec3(interpolate(uvs[corners.x], uvs[corners.y], uvs[corners.z], weights), 1.0f);
      }
      if (is_finite(point.x + point.y)) counts.add(alpha_near(alpha, point));
    }
  }
  return counts;
}

}  // namespace

bool is_hard_mask(const Pattern& opacity) {
  // The soft edges of grass or hair may well cover more than their solid parts, but not more than the gaps.
  const AlphaCounts counts = count_over_image(opacity);
  return counts.between <= std::min(counts.clear, 2 * counts.solid);
}

bool is_cutout(const Pattern& alpha) {
  const AlphaCounts image = count_over_image(alpha);
  return image.solid > 0 && image.clear > 0 && image.between <= image.clear + image.solid;
}

bool cuts_holes(const Pattern& alpha, std::span<const Mesh* const> meshes) {
  // Fewer hits may only be the clear texels around an atlas's charts.
  constexpr size_t kFewestHoles = kAlphaProbes / 500;
  return is_cutout(alpha) && count_over_faces(alpha, meshes).clear >= kFewestHoles;
}

}  // namespace glimmer
