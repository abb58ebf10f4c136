#include "glimmer/io/glimmer/file_paths.h"

#include <algorithm>
#include <functional>

#include "glimmer/io/paths.h"

namespace glimmer::native {
namespace {

namespace fs = std::filesystem;

void for_each_path(Json& json, const std::function<void(std::string&)>& change) {
  if (json.key == "file" && json.kind == Json::Kind::String) change(json.text);
  if (json.kind != Json::Kind::Object) return;  // Within a list, "file" can only be a node's key.
  for (Json& item : json.items) for_each_path(item, change);
}

fs::path without_links(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
  return error ? fs::absolute(path) : real;
}

/// A link below the folder is kept. One that leads to the folder would make a long way round.
fs::path relative_path(const fs::path& file, const fs::path& folder) {
  const fs::path as_given = file.lexically_relative(folder);
  const fs::path as_real = (without_links(file.parent_path()) / file.filename()).lexically_relative(folder);
  const auto climbs = [](const fs::path& path) { return std::count(path.begin(), path.end(), ".."); };
  return climbs(as_real) < climbs(as_given) ? as_real : as_given;
}

}  // namespace

fs::path absolute_path(const fs::path& path) {
  fs::path result;
  for (const fs::path& name : fs::absolute(path)) {
    std::error_code ignored;
    if (name == ".." && fs::is_symlink(result, ignored)) result = without_links(result);
    if (name != ".") result = name == ".." ? result.parent_path() : result / name;
  }
  return result;
}

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  return fs::equivalent(a, b, ignored);
}

void make_paths_absolute(Json& json, const fs::path& scene_file) {
  const fs::path folder = without_links(scene_file).parent_path();
  for_each_path(json, [&](std::string& path) {
    std::error_code ignored;
    path =
        absolute_path(fs::exists(folder / path, ignored) ? folder / path : resolve_reference(folder, path));
  });
}

void make_paths_relative(Json& json, const fs::path& scene_file) {
  const fs::path folder = without_links(scene_file).parent_path();
  for_each_path(json, [&](std::string& path) {
    path = relative_path(absolute_path(path), folder).generic_string();
    if (as_utf8(path) != path) throw std::runtime_error("the path '" + as_utf8(path) + "' is not UTF-8");
  });
}

}  // namespace glimmer::native
