#include "glimmer/io/glimmer/imports/file_paths.h"

#include <algorithm>

#include "glimmer/io/encodings.h"
#include "glimmer/io/glimmer/imports/file_search.h"
#include "glimmer/io/model_folder.h"
#include "glimmer/io/text.h"

namespace glimmer::native {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMovesListed = 100;

/// Returns nothing unless the object has such a member, and it is a string.
std::optional<std::string> decoded_member(const Json& object, std::string_view name) {
  const Json* member = object.find(name);
  if (!member || !member->is_string()) return std::nullopt;
  return percent_decoded(member->text());
}

/// A path is usually stored as a string. It is stored as an object if it is not UTF-8, or if it has a former
/// place.
std::optional<StoredPath> read_stored_path(const Json& json) {
  if (json.is_string()) return StoredPath{json.string()};
  const std::optional<std::string> path = decoded_member(json, "uri");
  const std::optional<std::string> former = decoded_member(json, "was");
  if (!path || json.size() != (former ? 2 : 1)) return std::nullopt;
  return StoredPath{*path, former.value_or("")};
}

Json stored_path_json(const StoredPath& stored) {
  if (stored.former.empty() && as_utf8(stored.path) == stored.path) return stored.path;
  Json json;
  json.add("uri", percent_encoded(stored.path));
  if (!stored.former.empty()) json.add("was", percent_encoded(stored.former));
  return json;
}

/// Calls visit(field, path) for each field below `json` that holds a path. Lists are not searched, because a
/// "file" within one can only be the key of a node.
template <class Tree, class Visit>
void visit_path_fields(Tree& json, const Visit& visit) {
  for (auto& [key, value] : json.members()) {
    if (const std::optional<StoredPath> stored = key == "file" ? read_stored_path(value) : std::nullopt) {
      visit(value, *stored);
    } else {
      visit_path_fields(value, visit);
    }
  }
}

/// The field keeps its line, which errors about the path will name.
void replace_value(Json& field, Json value) {
  value.set_line(field.line());
  field = std::move(value);
}

fs::path folder_of(const fs::path& scene_file) { return real_path(scene_file).parent_path(); }

/// Follows links only if that makes the path climb less, as it does when the scene's folder is itself reached
/// through a link.
fs::path relative_path(const fs::path& file, const fs::path& folder) {
  const fs::path as_given = file.lexically_relative(folder);
  const fs::path as_real = (real_path(file.parent_path()) / file.filename()).lexically_relative(folder);
  const auto climbs = [](const fs::path& path) { return std::count(path.begin(), path.end(), ".."); };
  return climbs(as_real) < climbs(as_given) ? as_real : as_given;
}

/// Returns an empty path if the file has no such field. The field stays in the tree, for the reader to check.
fs::path decode_former_folder(Json& root) {
  Json* field = root.find(kSavedIn);
  const std::optional<StoredPath> stored = field ? read_stored_path(*field) : std::nullopt;
  if (!stored) return {};
  replace_value(*field, stored->path);
  return stored->path;
}

}  // namespace

fs::path absolute_path(const fs::path& path) {
  fs::path result;
  for (const fs::path& name : fs::absolute(path)) {
    std::error_code ignored;
    if (name == ".." && fs::is_symlink(result, ignored)) result = real_path(result);
    if (name != ".") result = name == ".." ? result.parent_path() : result / name;
  }
  return result;
}

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  return fs::equivalent(a, b, ignored);
}

bool is_missing(const fs::path& path) {
  std::error_code ignored;
  return fs::status(path, ignored).type() == fs::file_type::not_found;
}

void for_each_path(Json& json, const std::function<void(std::string&)>& change) {
  visit_path_fields(json, [&](Json& field, const StoredPath& stored) {
    std::string path = stored.path;
    change(path);
    replace_value(field, std::move(path));
  });
}

FileSet paths_in(const Json& json) {
  FileSet paths;
  visit_path_fields(json,
                    [&](const Json& /*field*/, const StoredPath& stored) { paths.emplace(stored.path); });
  return paths;
}

FileSet resource_paths_in(const Json& root) {
  FileSet paths;
  for (const JsonMember& section : root.members()) {
    if (section.key != "imports") {
      paths.merge(paths_in(section.value));
      continue;
    }
    for (const JsonMember& import : section.value.members()) {
      for (const JsonMember& field : import.value.members()) {
        if (field.key != "file") paths.merge(paths_in(field.value));
      }
    }
  }
  return paths;
}

PathReport make_paths_absolute(Json& root, const fs::path& scene_file) {
  const FileSearch search(scene_file, decode_former_folder(root), paths_in(root));
  PathReport report;
  std::map<std::string, fs::path> known;  // A scene may name one file thousands of times.
  size_t moves = 0;
  visit_path_fields(root, [&](Json& field, const StoredPath& stored) {
    const auto [entry, is_new] = known.try_emplace(stored.path);
    if (is_new) {
      const SearchResult result = search.find(stored);
      entry->second = absolute_path(result.path);
      if (!result.former.empty()) report.former_paths.emplace(entry->second, result.former);
      if (result.has_moved && ++moves <= kMovesListed) {
        report.warnings.push_back(single_line(stored.path + " is not where the scene says, so " +
                                              entry->second.string() + " is used"));
      }
    }
    replace_value(field, entry->second.string());
  });
  if (moves > kMovesListed)
    report.warnings.push_back(std::to_string(moves - kMovesListed) +
                              " more files were found in other places");
  return report;
}

void make_paths_relative(Json& root, const fs::path& scene_file, const FormerPaths& former_paths) {
  const fs::path folder = folder_of(scene_file);
  visit_path_fields(root, [&](Json& field, const StoredPath& stored) {
    const fs::path file = absolute_path(stored.path);
    const auto former = former_paths.find(file);
    const bool is_lost = former != former_paths.end() && is_missing(file);
    replace_value(field, stored_path_json({relative_path(file, folder), is_lost ? former->second : ""}));
  });
}

void record_folder(Json& root, const fs::path& scene_file) {
  if (!paths_in(root).empty()) root.add(kSavedIn, stored_path_json({folder_of(scene_file)}));
}

}  // namespace glimmer::native
