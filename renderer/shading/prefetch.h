// Shading a hit waits for a chain of loads: the triangle, its vertices, and then its texels. A GPU runs other
// threads meanwhile. A CPU asks for each link one hit before the next link needs it.
//
// These must be inlined, since GCC drops a call to a function that only prefetches.
#pragma once

#include <span>

#include "glimmer/geometry/hit.h"
#include "glimmer/shading/scene_view.h"

namespace glimmer {

class HitPrefetcher {
 public:
  HitPrefetcher(const SceneView& scene, std::span<const Hit> hits, std::span<const uint32_t> instances)
      : scene_(scene), hits_(hits), instances_(instances) {}

  /// Call it before hit `index` is shaded.
  [[gnu::always_inline]] void look_ahead(uint32_t index) const {
    if (const GeometryView* mesh = mesh_of(index + 3))
      __builtin_prefetch(&mesh->primitives.triangles[hits_[index + 3].primitive]);
    if (const GeometryView* mesh = mesh_of(index + 2)) fetch_vertices(*mesh, hits_[index + 2]);
    if (const GeometryView* mesh = mesh_of(index + 1); mesh && mesh->uvs[0])
      fetch_texels(*mesh, hits_[index + 1],
                   scene_.materials[scene_.appearances[instances_[index + 1]].material]);
  }

 private:
  const GeometryView* mesh_of(uint32_t index) const {
    if (index >= instances_.size() || instances_[index] == kNone) return nullptr;
    const GeometryView& geometry = scene_.geometries[scene_.instances[instances_[index]].geometry];
    return hits_[index].primitive < geometry.primitives.triangles.size() ? &geometry : nullptr;
  }

  [[gnu::always_inline]] static void fetch_vertices(const GeometryView& mesh, const Hit& hit) {
    const UVec3 corners = mesh.primitives.triangles[hit.primitive];
    for (const uint32_t vertex : {corners.x, corners.y, corners.z}) {
      __builtin_prefetch(&mesh.primitives.positions[vertex]);
      if (mesh.normals) __builtin_prefetch(&mesh.normals[vertex]);
      if (mesh.tangents) __builtin_prefetch(&mesh.tangents[vertex]);
      if (mesh.uvs[0]) __builtin_prefetch(&mesh.uvs[0][vertex]);
    }
  }

  /// It guesses that textures repeat and use the first set of UVs. A wrong guess costs only time.
  [[gnu::always_inline]] void fetch_texels(const GeometryView& mesh, const Hit& hit,
                                           const MaterialParameters& material) const {
    const UVec3 corners = mesh.primitives.triangles[hit.primitive];
    const Vec2* uvs = mesh.uvs[0];
    const Vec3 uv(interpolate(uvs[corners.x], uvs[corners.y], uvs[corners.z], hit.weights), 1.0f);
    for (const TextureSlot slot : {TextureSlot::BaseColor, TextureSlot::Roughness, TextureSlot::Normal}) {
      const TextureBinding& binding = material.texture(slot);
      if (binding.texture == kNone) continue;
      const TextureView& texture = scene_.textures[binding.texture];
      const Vec2 point = fract(binding.uv_transform * uv);
      const auto column = static_cast<size_t>(max(point.x * texture.size.width - 0.5f, 0.0f));
      const auto row = static_cast<size_t>(max(point.y * texture.size.height - 0.5f, 0.0f));
      const size_t stride = block_bytes(texture.format);
      const char* texel =
          static_cast<const char*>(texture.texels) + (row * texture.size.width + column) * stride;
      __builtin_prefetch(texel);
      if (row + 1 < texture.size.height) __builtin_prefetch(texel + texture.size.width * stride);
    }
  }

  const SceneView& scene_;
  std::span<const Hit> hits_;
  std::span<const uint32_t> instances_;
};

}  // namespace glimmer
