// Changes to an open scene, in the words of its file: materials.Wood.roughness=0.2.
#pragma once

#include <span>

#include "glimmer/io/glimmer/scene_file.h"

namespace glimmer {

struct Assignment {
  /// Names of fields, keys and indices, with dots between them. One that has a dot or an = may be in quotes.
  std::string path;
  std::string value;  ///< JSON, or numbers with commas between them, or else plain text.

  /// The path's first name, such as "camera".
  std::string_view section() const { return std::string_view(path).substr(0, path.find('.')); }
};

/// Splits PATH=VALUE. It gives nothing if there is no path.
std::optional<Assignment> parse_assignment(std::string_view text);

/// Carries them out in order, without reading any model again that they leave as it is. Nodes keep their ids,
/// but they and the materials may get other indices. Throws a FileError that names `label`, also for what
/// would be a warning in a file.
OpenedScene apply_assignments(const OpenedScene& opened, std::span<const Assignment> assignments,
                              const std::string& label);

}  // namespace glimmer
