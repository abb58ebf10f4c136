#pragma once

#include <set>

#include "glimmer/io/pbrt/statement.h"

namespace glimmer::pbrt {

/// The chain of files that include one another. It refuses cycles, and includes that would fill the memory.
class IncludeStack {
 public:
  explicit IncludeStack(const std::filesystem::path& main_file);

  /// Returns the text of the file that `include` names, which is at `path`. Throws FileError.
  std::string enter(const Statement& include, const std::filesystem::path& path);
  void leave() { chain_.pop_back(); }

 private:
  std::vector<std::filesystem::path> chain_;
  std::set<std::filesystem::path> included_;
  size_t include_count_ = 0;
  size_t repeated_bytes_ = 0;
};

}  // namespace glimmer::pbrt
