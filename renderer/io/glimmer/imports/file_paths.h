// In a scene file, paths are relative to that file. In memory they are absolute, so that the scene can be
// saved anywhere. Every field that holds a path is called "file".
#pragma once

#include "glimmer/io/input_files.h"
#include "glimmer/io/json/json.h"

namespace glimmer::native {

/// The field of a file that names the folder in which it was saved.
inline constexpr std::string_view kSavedIn = "saved_in";

/// For each file that is missing, the absolute path that it had before its scene was moved.
using FormerPaths = std::map<std::filesystem::path, std::filesystem::path>;

std::filesystem::path absolute_path(const std::filesystem::path& path);
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);
/// Whether there is certainly no such file, as opposed to one that cannot be read.
bool is_missing(const std::filesystem::path& path);

// These three take JSON whose paths are absolute.
void for_each_path(Json& json, const std::function<void(std::string&)>& change);
FileSet paths_in(const Json& json);
/// The paths of all but the imports themselves: images, and the files that imports are redirected to.
FileSet resource_paths_in(const Json& root);

struct PathReport {
  std::vector<std::string> warnings;  ///< One for each file that was found in another place.
  FormerPaths former_paths;
};

/// Also looks for the files that are no longer where the scene says.
PathReport make_paths_absolute(Json& root, const std::filesystem::path& scene_file);

void make_paths_relative(Json& root, const std::filesystem::path& scene_file,
                         const FormerPaths& former_paths = {});

/// Records the scene's folder, so that its files can be found if the scene is moved without them. It does
/// nothing if the scene names no files.
void record_folder(Json& root, const std::filesystem::path& scene_file);

}  // namespace glimmer::native
