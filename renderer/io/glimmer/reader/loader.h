#pragma once

#include <tuple>

#include "glimmer/io/glimmer/imports/source.h"
#include "glimmer/io/glimmer/schema/embedded.h"
#include "glimmer/io/input_files.h"

namespace glimmer::native {

/// Opens one file and all that it imports, each only once, and keeps the whole within limits.
class Loader {
 public:
  OpenedScene open(const std::filesystem::path& path, const LoadOptions& options);

  /// Completes a source that has its name, path and options. Adds the imports that it lacks to `missing`.
  void load(Source& source, std::vector<std::string>& warnings, SharedVector<MissingFile>& missing);

  Allowance& allowance() { return allowance_; }

 private:
  struct File {
    Scene scene;
    bool has_camera = false;
    std::shared_ptr<const Dependencies> dependencies;
  };

  /// A path, and the options that it is read with.
  using FileKey = std::tuple<std::string, UpAxis, float, std::string, std::string, FileReferences>;

  OpenedScene open_glimmer(const std::filesystem::path& path);
  const File& load_once(const Source& source, std::vector<std::string>& warnings,
                        SharedVector<MissingFile>& missing);

  std::vector<std::filesystem::path> importers_;  ///< From the outermost inward.
  std::map<FileKey, File> files_;
  uint64_t repeated_parts_ = 0;
  Allowance allowance_;
};

/// Builds the scene that a tree describes. Its paths are absolute; `file` is for messages.
OpenedScene read_scene(const Description& description, const std::filesystem::path& file, Loader& loader);

/// As read_scene, for the description of a scene that is open and has the provenance `before`. Files that
/// were outside their folders stay so, and `outside` adds to them. Any other is the user's own choice.
OpenedScene reread_scene(const Description& description, const Provenance& before, FileSet outside = {});

}  // namespace glimmer::native
