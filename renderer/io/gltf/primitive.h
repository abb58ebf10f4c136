#pragma once

#include "glimmer/io/gltf/codes.h"
#include "glimmer/io/gltf/draco.h"
#include "glimmer/io/import/tubes.h"

namespace glimmer::gltf {

PrimitiveMode mode_of(const JsonView& primitive);
bool has_triangles(const JsonView& primitive);

/// The UV set for which the primitive's materials need tangents. It returns nothing if they need none, or
/// need them for different sets; shading then derives them from each triangle.
std::optional<uint32_t> tangent_uv_set(const Document& document, const JsonView& primitive);

/// The data of one primitive that has positions, decompressed.
class Primitive {
 public:
  Primitive(const Document& document, const JsonView& json);

  /// As it is stored: neither morphed nor skinned. Points and lines give a mesh without triangles.
  Mesh to_mesh() const;

  /// Between that mesh's vertices. There are none unless the primitive has lines.
  std::vector<Segment> segments() const;

  /// One for each of its vertices, or none. Only Glimmer's converters write them.
  std::vector<float> radii() const;

  /// A value for each vertex of that mesh, or none if the primitive lacks the attribute.
  template <class Vector>
  std::vector<Vector> attribute(std::string_view name, size_t fewest_components = Vector::length()) const {
    return narrowed<Vector>(gather(accessor_of(name, fewest_components, Vector::length())));
  }

  /// The same for what a morph target adds to an attribute.
  std::vector<Vec4> displacements(size_t target, std::string_view name) const;

 private:
  template <class Vector>
  static std::vector<Vector> narrowed(const std::vector<Vec4>& values) {
    return {values.begin(), values.end()};
  }

  std::optional<Accessor> accessor_of(std::string_view name, size_t fewest, size_t most) const;
  std::vector<Vec4> gather(const std::optional<Accessor>& accessor) const;
  std::vector<uint32_t> read_corners() const;
  void choose_vertices();

  const Document& document_;
  JsonView json_;
  std::optional<DracoPrimitive> draco_;
  size_t stored_count_ = 0;
  std::vector<uint32_t> vertices_;  ///< Those of the stored vertices that the mesh gets.
  std::vector<uint32_t> corners_;   ///< Indices into them.
};

}  // namespace glimmer::gltf
