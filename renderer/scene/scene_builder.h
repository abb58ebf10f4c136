#pragma once

#include <string>
#include <unordered_map>

#include "glimmer/scene/scene.h"

namespace glimmer {

/// Fills a scene, keeping its indices valid and giving each node its id. Every add_ returns an index.
class SceneBuilder {
 public:
  /// `source` names where the content comes from, such as a file's name. It is part of every node's id.
  SceneBuilder(Scene& scene, std::string_view source);

  uint32_t add_geometry(Mesh mesh);
  uint32_t add_geometry(ShapeSet shapes, std::vector<Vec4> colors = {});
  uint32_t add_texture(Texture texture);
  /// Values outside a field's range are clamped.
  uint32_t add_material(std::string name, const MaterialParameters& parameters);
  uint32_t add_light(PunctualLight light);
  uint32_t add_node(Node node);

  /// A node at the root with geometry of its own.
  uint32_t add_mesh(std::string name, Mesh mesh, uint32_t material, const Transform& transform = {});
  uint32_t add_sphere(std::string name, const Sphere& sphere, uint32_t material);

  /// Lights as nodes at the root. A rectangle shines toward cross(across, up), its two edges.
  uint32_t place_light(PunctualLight light, Vec3 position, Vec3 direction = {0, -1, 0});
  uint32_t add_rectangle_light(const std::string& name, Vec3 center, Vec3 across, Vec3 up, Vec3 radiance);
  uint32_t add_sphere_light(const std::string& name, const Sphere& sphere, Vec3 radiance);

 private:
  Scene& scene_;
  NodeId source_id_;
  std::unordered_map<NodeId, uint32_t> namesakes_;
};

}  // namespace glimmer
