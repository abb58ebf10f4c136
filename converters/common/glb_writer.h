#pragma once

#include <glm/mat4x4.hpp>

#include "glimmer/io/gltf/write/geometry.h"
#include "glimmer/scene/rig.h"

namespace glimmer::converters {

/// One primitive of a glTF mesh. Its vertices may repeat, as they are merged when it is written.
struct Primitive {
  Mesh mesh;  ///< It has no triangles unless the mode is for them.
  uint32_t material = kNone;
  gltf::PrimitiveMode mode = gltf::PrimitiveMode::Triangles;
  std::vector<uint32_t> corners;            ///< Of its lines or points.
  std::vector<Influence> influences;        ///< The same multiple of four for each vertex.
  std::vector<VertexFrames> displacements;  ///< Of each morph target.
};

/// An image that a material uses.
struct MapSource {
  std::string path;        ///< As the file gives it, or else the name of an embedded image.
  std::string_view bytes;  ///< Of an embedded image.
  Wrap wrap_u = Wrap::Repeat;
  Wrap wrap_v = Wrap::Repeat;
};

/// A material by Glimmer's own field names, which cover more than glTF's.
struct MaterialDescription {
  std::string name;
  Json fields = Json::object();
  Json maps = Json::object();
  bool is_see_through = false;
};

/// Puts together the GLB file that a converter hands to Glimmer.
class GlbWriter {
 public:
  uint32_t add_node(const std::string& name, uint32_t parent, const glm::dmat4& to_parent = glm::dmat4(1.0));
  /// The reference lasts until the next node is added.
  Json& node(uint32_t index) { return nodes_[index]; }
  void extend_node(uint32_t index, std::string_view extension, Json content);

  /// Writes its data, and returns an item for add_mesh.
  Json write_primitive(Primitive primitive);
  uint32_t add_mesh(Json primitives, Json weights = {});

  /// Returns the start of an entry of MaterialDescription::maps.
  Json use_image(const MapSource& source);
  uint32_t add_material(const MaterialDescription& material);

  uint32_t add_light(Json light) { return lights_.push(std::move(light)); }
  /// For cameras, skins and animations.
  uint32_t add(const std::string& array, const Json& item) { return output_.add(array, item); }

  static constexpr size_t kFloatBytes = sizeof(float);

  /// Floats, or vectors or matrices of them, as an accessor whose elements have `width` floats.
  template <class Value>
  uint32_t add_floats(const std::vector<Value>& values, size_t width = sizeof(Value) / kFloatBytes) {
    return add("accessors",
               gltf::describe_values<Value>(values, gltf::ComponentCode::Float, width, 0, output_));
  }

  std::string finish() &&;

 private:
  void add_influences(const std::vector<Influence>& influences, size_t vertex_count, Json& attributes);

  gltf::Output output_;
  std::vector<Json> nodes_;
  std::vector<Json> children_;
  Json roots_ = Json::array();
  Json lights_ = Json::array();
  std::map<std::pair<std::string, const char*>, uint32_t> images_;
};

}  // namespace glimmer::converters
