#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace glimmer::test {

/// A path within the folder of real scenes: $GLIMMER_DATA, or else the one that CMake was given.
/// Tests skip themselves if it does not exist.
std::filesystem::path data_path(const std::filesystem::path& relative);

std::string read_whole_file(const std::filesystem::path& path);

/// A fresh folder that is removed, with all that is in it, when this goes out of scope.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

  /// Writes a file, and any folders that lead to it, and returns its full path.
  std::filesystem::path write(const std::filesystem::path& relative, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace glimmer::test
