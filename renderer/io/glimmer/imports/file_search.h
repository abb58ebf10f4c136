// Finds the files of a scene after they, or the scene, have been moved.
#pragma once

#include <optional>
#include <string>

#include "glimmer/io/input_files.h"

namespace glimmer::native {

/// A path as a scene file gives it.
struct StoredPath {
  std::string path;
  std::string former;  ///< Where the file used to be, if it was already missing when the scene was saved.
};

struct SearchResult {
  std::filesystem::path path;    ///< For a file that was not found, this is where the scene says it is.
  bool has_moved = false;        ///< It was found, but in another place.
  std::filesystem::path former;  ///< For a file that was not found, the other place where it may come back.
};

/// Looks in a folder for a file that has moved there, with or without some of the folders above it.
class TailSearch {
 public:
  /// `paths` are all that the scene names. An ending that two of them share is never tried, since it could
  /// not tell their files apart.
  explicit TailSearch(const FileSet& paths);

  std::optional<std::filesystem::path> find(const std::filesystem::path& path,
                                            const std::filesystem::path& folder) const;

 private:
  std::map<std::filesystem::path, uint32_t> tail_counts_;
};

class FileSearch {
 public:
  /// `former_folder` is the one in which the scene was saved, or empty. `paths` are all that it names.
  FileSearch(const std::filesystem::path& scene_file, std::filesystem::path former_folder, FileSet paths);

  /// Tries the path as it is given, then where the file was, and then beside the scene.
  SearchResult find(const StoredPath& stored) const;

 private:
  std::filesystem::path scene_file_;
  std::filesystem::path folder_;
  std::filesystem::path former_folder_;
  FileSet paths_;
  mutable std::optional<TailSearch> tails_;  ///< It is made once a file proves to be missing.
};

}  // namespace glimmer::native
