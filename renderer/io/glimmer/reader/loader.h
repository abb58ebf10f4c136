#pragma once

#include <tuple>

#include "glimmer/io/glimmer/imports/source.h"
#include "glimmer/io/glimmer/schema/embedded.h"
#include "glimmer/io/input_files.h"

namespace glimmer::native {

/// Opens one file and all that it imports. It reads each file only once, and limits the total size.
class Loader {
 public:
  OpenedScene open(const std::filesystem::path& path, const LoadOptions& options,
                   Roots roots = Roots::AsInFile);

  /// Completes a source that has its name, path and options. Adds the imports that it lacks to `missing`.
  void load(Source& source, std::vector<std::string>& warnings, SharedVector<MissingFile>& missing);

  /// From now on, an import that is as one of these is not read from its file.
  void reuse(const Provenance& provenance) { reused_ = provenance; }

  SizeBudget& budget() { return budget_; }

 private:
  struct File {
    Scene scene;
    bool has_camera = false;
    std::shared_ptr<const Dependencies> dependencies;
    Interpretation read_as;
  };

  /// A path, and the options that it is read with.
  using FileKey =
      std::tuple<std::string, UpAxis, std::optional<float>, std::string, std::string, FileReferences, float>;

  OpenedScene open_glimmer(const std::filesystem::path& path);
  const File& load_once(const Source& source, std::vector<std::string>& warnings,
                        SharedVector<MissingFile>& missing);

  std::vector<std::filesystem::path> importers_;  ///< From the outermost inward.
  std::map<FileKey, File> files_;
  uint64_t repeated_parts_ = 0;
  SizeBudget budget_;
  Provenance reused_;
};

/// Builds the scene that a tree describes. Its paths are absolute; `file` is for messages.
OpenedScene read_scene(const SceneJson& scene_json, const std::filesystem::path& file, Loader& loader);

struct Rereading {
  std::string label = "the scene";  ///< For messages.
  bool reuses_imports = false;
};

/// As read_scene, for the JSON of a scene that is open and has the provenance `before`. Files that counted as
/// outside their folders still do, as do those in `outside`. Any other file is taken to be one that the user
/// chose.
OpenedScene reread_scene(const SceneJson& scene_json, const Provenance& before, FileSet outside = {},
                         const Rereading& how = {});

}  // namespace glimmer::native
