#pragma once

#include "glimmer/io/import/import.h"

namespace glimmer {

/// An STL model, as text or binary. Each solid becomes a node with flat faces.
void read_stl(std::string_view bytes, Import& import);

}  // namespace glimmer
