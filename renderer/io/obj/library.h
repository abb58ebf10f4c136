#pragma once

#include <map>

#include "glimmer/io/obj/mtl.h"
#include "glimmer/io/obj/parser.h"

namespace glimmer::obj {

/// The materials of all of a model's MTL files. The paths of their images start from the model's folder.
class Library {
 public:
  /// A file that cannot be read becomes a warning.
  Library(const Model& model, Import& import);

  /// The material of faces that follow "usemtl NAME", or no usemtl if `name` is empty. Null if there is none.
  const Mtl* find(std::string_view name) const;

  /// Whether every file could be read.
  bool is_complete() const { return is_complete_; }

 private:
  void add_file(const std::filesystem::path& path, Import& import);

  std::vector<Mtl> materials_;
  std::map<std::string, size_t, std::less<>> indices_;
  bool is_complete_ = true;
};

}  // namespace glimmer::obj
