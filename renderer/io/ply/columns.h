// Finds the properties that have a meaning, under the names that exporters give them.
#pragma once

#include <span>

#include "glimmer/io/ply/elements.h"
#include "glimmer/math/precise_transform.h"
#include "glimmer/scene/geometry.h"

namespace glimmer::ply {

/// The spellings of one thing.
using Names = std::initializer_list<std::string_view>;

/// These two give null if there is none.
const Element* find_element(std::span<const Element> elements, std::string_view name);
const Property* find_property(const Element& element, Names names, bool is_list = false);

/// Linear; one for each row, or none.
std::vector<Vec4> gather_colors(const Element& element);

/// What the vertices' positions are made relative to.
DVec3 vertex_origin(std::span<const Element> elements);

/// A mesh without triangles.
Mesh gather_vertices(const Element& vertices);

}  // namespace glimmer::ply
