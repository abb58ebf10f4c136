#pragma once

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/import.h"

namespace glimmer {

/// The options choose a scene that the file does not have.
class MissingScene : public FileError {
 public:
  using FileError::FileError;
};

/// One scene of a glTF 2.0 file, as JSON or as GLB.
void read_gltf(std::string_view bytes, Import& import);

}  // namespace glimmer
