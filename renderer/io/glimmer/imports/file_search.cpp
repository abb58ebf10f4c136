#include "glimmer/io/glimmer/imports/file_search.h"

#include "glimmer/io/glimmer/imports/file_paths.h"
#include "glimmer/io/model_folder.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/text.h"

namespace glimmer::native {
namespace {

namespace fs = std::filesystem;

fs::path with_slashes(std::string path) {
  std::ranges::replace(path, '\\', '/');
  return fs::path(path).lexically_normal();
}

/// The endings of a path, from as many as eight names down to its file name alone.
std::vector<fs::path> tails_of(const fs::path& path) {
  constexpr size_t kMaxNames = 8;
  std::vector<fs::path> tails;
  for (fs::path rest = path; rest.has_filename() && rest.filename() != ".." && tails.size() < kMaxNames;
       rest = rest.parent_path()) {
    tails.insert(tails.begin(), tails.empty() ? rest.filename() : rest.filename() / tails.front());
  }
  return tails;
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

}  // namespace

TailSearch::TailSearch(const FileSet& paths) {
  for (const fs::path& path : paths) {
    for (const fs::path& tail : tails_of(path)) ++tail_counts_[tail];
  }
}

std::optional<fs::path> TailSearch::find(const fs::path& path, const fs::path& folder) const {
  for (const fs::path& tail : tails_of(path)) {
    const auto count = tail_counts_.find(tail);
    if (count != tail_counts_.end() && count->second > 1) return std::nullopt;
    if (is_file(folder / tail)) return folder / tail;
  }
  for (const fs::path& neighbour : neighbouring_texture_folders(folder)) {
    if (is_file(neighbour / path.filename())) return neighbour / path.filename();
  }
  return std::nullopt;
}

FileSearch::FileSearch(const fs::path& scene_file, fs::path former_folder, FileSet paths)
    : scene_file_(scene_file),
      folder_(real_path(scene_file).parent_path()),
      former_folder_(std::move(former_folder)),
      paths_(std::move(paths)) {}

SearchResult FileSearch::find(const StoredPath& stored) const {
  const fs::path given = folder_ / stored.path;
  if (!is_missing(given)) return {given};

  // A scene may import a file of its own name from another folder, and must not find itself instead.
  const auto is_candidate = [&](const fs::path& path) {
    return path.is_absolute() && is_file(path) && !is_same_file(path, scene_file_);
  };
  const fs::path as_saved = (former_folder_ / stored.path).lexically_normal();
  if (is_candidate(as_saved)) return {as_saved, true};
  if (is_candidate(stored.former)) return {stored.former, true};

  if (const fs::path respelt = resolve_in_place(folder_, stored.path); is_candidate(respelt)) {
    // A path that differs only in letter case or in backslashes is the same one on Windows, so the file has
    // not moved.
    const fs::path meant = (folder_ / with_slashes(stored.path)).lexically_normal();
    return {respelt, !equals_in_any_case(respelt.lexically_normal().native(), meant.native())};
  }
  if (!tails_) tails_.emplace(paths_);
  if (const auto beside = tails_->find(stored.path, folder_); beside && is_candidate(*beside))
    return {*beside, true};

  if (!stored.former.empty()) return {.path = given, .former = stored.former};
  const bool was_elsewhere = as_saved.is_absolute() && as_saved != given.lexically_normal();
  return {.path = given, .former = was_elsewhere ? as_saved : ""};
}

}  // namespace glimmer::native
