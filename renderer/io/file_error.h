#pragma once

#include <filesystem>
#include <stdexcept>
#include <string_view>

#include "glimmer/io/text.h"

namespace glimmer {

/// A file could not be read or written. what() is one line: "file: place: cause".
class FileError : public std::runtime_error {
 public:
  FileError(const std::filesystem::path& file, std::string_view cause)
      : std::runtime_error(single_line(file.string().append(": ").append(cause))) {}

  /// `place` is such as "line 12", "byte 4096" or "meshes[3]".
  FileError(const std::filesystem::path& file, std::string_view place, std::string_view cause)
      : FileError(file, std::string(place).append(": ").append(cause)) {}
};

/// The options choose a scene that the file does not have.
class MissingScene : public FileError {
 public:
  using FileError::FileError;
};

/// They choose a variant that a USD file does not have.
class MissingVariant : public FileError {
 public:
  using FileError::FileError;
};

}  // namespace glimmer
