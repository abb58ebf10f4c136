#pragma once

#include "glimmer/io/glimmer/contents.h"
#include "glimmer/io/glimmer/source.h"

namespace glimmer::native {

/// Opens one file and all that it imports, each only once, and keeps the whole within limits.
class Loader {
 public:
  OpenedScene open(const std::filesystem::path& path, const LoadOptions& options);

  /// Completes a source that has its name, path and options, and appends it to the scene.
  std::shared_ptr<Source> import(Source source, Scene& scene, std::vector<std::string>& warnings);

  Allowance& allowance() { return allowance_; }

 private:
  struct File {
    LoadOptions options;
    LoadedScene loaded;
    std::vector<std::filesystem::path> nested_files;
  };

  OpenedScene open_glimmer(const std::filesystem::path& path);
  const File& load_once(const Source& source, std::vector<std::string>& warnings);

  std::vector<std::filesystem::path> importers_;  ///< From the outermost inward.
  std::multimap<std::filesystem::path, File> files_;
  uint64_t repeated_parts_ = 0;
  Allowance allowance_;
};

/// Builds the scene that a tree describes. Its paths are absolute; `file` is for messages.
OpenedScene read_scene(const Description& description, const std::filesystem::path& file, Loader& loader);

}  // namespace glimmer::native
