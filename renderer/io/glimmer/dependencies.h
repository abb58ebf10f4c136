// The files that a scene depends on: which they are, which are missing, and which lie outside its folders.
#pragma once

#include "glimmer/io/glimmer/imports/file_paths.h"
#include "glimmer/io/glimmer/scene_file.h"

namespace glimmer {

namespace native {

/// What reading one model or scene found out about the other files that it names. All paths are absolute.
struct Dependencies {
  std::filesystem::path file;  ///< It is empty for a scene that has no file of its own.
  FileSet found;               ///< The files that it uses itself, and not by way of an import.
  FileSet missing;             ///< The files that it names and that do not exist.
  FileSet outside;  ///< The found or missing files that are not near it, and that the user did not choose.

  FileReferences references;  ///< Only a model has these.

  FormerPaths former_paths;  ///< Only a scene has these.
  FileSet outside_imports;   ///< A scene's imports that are outside its folder.
  /// An imported scene's own imports, by their keys. Those of the outermost scene are in its sources.
  std::map<std::string, std::shared_ptr<const Dependencies>> imports;
};

/// Sorts the files that `file` names into those that are found, missing and outside.
Dependencies classify_files(const std::filesystem::path& file, const FileSet& named);

/// Calls `visit` once for each file that is imported, directly or not.
void for_each_import(const Provenance& provenance, const std::function<void(const Dependencies&)>& visit);

/// The files that a model or a scene names from outside its folder, unless another has them within its own.
FileSet outside_files(const Provenance& provenance);

}  // namespace native

/// What an export does with the files that a model or a scene names from outside its own folder.
enum class OutsideFiles : uint8_t { LeaveOut, Include };

struct ExportReport {
  std::vector<std::string> warnings;
  FileSet left_out;  ///< The outside files that were not exported. The warnings name them too.
};

/// All the files that the scene was read from or refers to.
InputFiles input_files(const Scene& scene, const Provenance& provenance);
/// The same but for the scene's own .glimmer file, which saving may replace.
InputFiles referenced_files(const Scene& scene, const Provenance& provenance);

/// Throws FileError if an import is missing, for work whose result would be wrong without it.
void require_imports(const Provenance& provenance);

/// Checks now, on the disk, each file that the scene would refer to if it were saved.
std::vector<MissingFile> find_missing_files(const Scene& scene, const Provenance& provenance);

/// Such as "/models/chair.obj is missing".
std::string describe(const MissingFile& file);

/// "a, b, c and 7 more", with at most `most` paths.
std::string list_paths(const FileSet& files, size_t most);

namespace native {

/// Names the files that an export has left out, and the models that it has taken from other folders.
ExportReport report_outside_files(const Provenance& provenance, FileSet left_out);

}  // namespace native

}  // namespace glimmer
