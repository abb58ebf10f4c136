// In a file, paths are relative to that file. In memory they are absolute, so that it can be saved anywhere.
// Every field that holds one is called "file".
#pragma once

#include "glimmer/io/glimmer/json.h"

namespace glimmer::native {

std::filesystem::path absolute_path(const std::filesystem::path& path);
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

void make_paths_absolute(Json& json, const std::filesystem::path& scene_file);
/// Throws std::runtime_error for a path that is not UTF-8.
void make_paths_relative(Json& json, const std::filesystem::path& scene_file);

}  // namespace glimmer::native
