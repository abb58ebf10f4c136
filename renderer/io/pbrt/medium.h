#pragma once

#include "glimmer/io/import/import.h"
#include "glimmer/io/pbrt/statement.h"
#include "glimmer/scene/grid.h"

namespace glimmer::pbrt {

struct Medium {
  MaterialParameters parameters;
  std::shared_ptr<const Grid> grid;  ///< Null if it is the same throughout.
};

/// From a MakeNamedMedium statement. Throws FileError.
Medium to_medium(const Statement& statement, Import& import);

}  // namespace glimmer::pbrt
