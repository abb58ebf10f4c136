// Where each texel of an image lies on a mesh.
#pragma once

#include <optional>

#include "glimmer/scene/geometry.h"
#include "glimmer/scene/texturing/lookup.h"

namespace glimmer::gltf {

/// A texel's place, and the directions in which a normal map's red and green lean there.
struct TexelSite {
  TextureContext context;
  Vec3 right;
  Vec3 up;
  Vec2 uv_to_right;  ///< How the coordinates change for each unit of length in those directions.
  Vec2 uv_to_up;
};

/// Lays an image over all of a mesh's first UVs, however far those run.
class TexelSites {
 public:
  /// `scale` takes the mesh's lengths to the world's.
  TexelSites(const Mesh& mesh, Vec3 scale, ImageSize size);

  const glm::mat3x2& uv_transform() const { return uv_transform_; }
  /// Whether several parts of the surface share much of the image.
  bool overlaps() const { return overlaps_; }

  /// Texels just beside the surface carry it on, so that filtering finds no seam. Others have no site.
  std::optional<TexelSite> at(uint32_t x, uint32_t y, uint32_t uv_set) const;

 private:
  Vec2 in_texels(uint32_t vertex) const;
  Vec2 weights_at(uint32_t triangle, uint32_t x, uint32_t y) const;
  void rasterise();
  void spread();

  const Mesh& mesh_;
  Vec3 scale_;
  glm::mat3x2 uv_transform_{1.0f};
  Image<uint32_t> triangles_;
  bool overlaps_ = false;
};

}  // namespace glimmer::gltf
