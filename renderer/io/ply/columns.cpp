#include "glimmer/io/ply/columns.h"

#include "glimmer/io/import/texture_set.h"
#include "glimmer/io/import/vertex_colors.h"
#include "glimmer/scene/origin.h"

namespace glimmer::ply {
namespace {

/// One vector for each row, or none if a component is missing.
template <class Vector>
std::vector<Vector> gather(const Element& element, std::initializer_list<Names> components) {
  std::vector<const Property*> columns;
  for (const Names names : components) {
    if (!columns.emplace_back(find_property(element, names))) return {};
  }
  std::vector<Vector> vectors(element.count);
  for (size_t row = 0; row < element.count; ++row) {
    for (int axis = 0; axis < Vector::length(); ++axis) {
      vectors[row][axis] = static_cast<Vector::value_type>(columns[axis]->at(row));
    }
  }
  return vectors;
}

std::vector<DVec3> gather_positions(const Element& vertices) {
  return gather<DVec3>(vertices, {{"x"}, {"y"}, {"z"}});
}

}  // namespace

const Element* find_element(std::span<const Element> elements, std::string_view name) {
  const auto found = std::ranges::find(elements, name, &Element::name);
  return found == elements.end() ? nullptr : &*found;
}

const Property* find_property(const Element& element, Names names, bool is_list) {
  const auto found = std::ranges::find_if(element.properties, [&](const Property& property) {
    return property.length_type.has_value() == is_list && std::ranges::count(names, property.name) > 0;
  });
  return found == element.properties.end() ? nullptr : &*found;
}

std::vector<Vec4> gather_colors(const Element& element) {
  const Names red{"red", "diffuse_red", "r"};
  const std::vector<Vec3> encoded =
      gather<Vec3>(element, {red, {"green", "diffuse_green", "g"}, {"blue", "diffuse_blue", "b"}});
  if (encoded.empty()) return {};

  const Type type = find_property(element, red)->type;
  if (type == Type::Float || type == Type::Double) return decode_colors(encoded, white_level(encoded));
  // Many programs put 8-bit colours in 16-bit fields.
  const bool is_wide = std::ranges::any_of(encoded, [](Vec3 color) { return max_component(color) > 255.0f; });
  return decode_colors(encoded, type == Type::Uint16 && is_wide ? 65535.0f : 255.0f);
}

DVec3 vertex_origin(std::span<const Element> elements) {
  const Element* vertices = find_element(elements, "vertex");
  return vertices ? origin_for(gather_positions(*vertices)) : DVec3(0.0);
}

Mesh gather_vertices(const Element& vertices) {
  Mesh mesh{.positions = make_relative(gather_positions(vertices)).points,
            .normals = gather<Vec3>(vertices, {{"nx"}, {"ny"}, {"nz"}}),
            .colors = gather_colors(vertices)};
  mesh.uvs[0] =
      gather<Vec2>(vertices, {{"u", "s", "texture_u", "texture_s"}, {"v", "t", "texture_v", "texture_t"}});
  for (Vec2& uv : mesh.uvs[0]) uv = flip_v(uv);
  return mesh;
}

}  // namespace glimmer::ply
