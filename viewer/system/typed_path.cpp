#include "viewer/system/typed_path.h"

#include "glimmer/io/text.h"
#include "glimmer/platform/system.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

namespace fs = std::filesystem;

std::string expand_home(const std::string& path) {
  return path == "~" || path.starts_with("~/") ? home_folder().string() + path.substr(1) : path;
}

/// The entry of `folder` that a text field shows as `name`. If several look alike, the first in alphabetical
/// order is taken.
fs::path entry_shown_as(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  if (name.empty() || fs::exists(fs::symlink_status(folder / name, error))) return folder / name;
  fs::path found;
  for (fs::directory_iterator entry(folder / ".", error), end; !error && entry != end;
       entry.increment(error)) {
    const fs::path candidate = entry->path().filename();
    if (editable_text(candidate.native()) == name && (found.empty() || candidate < found)) found = candidate;
  }
  return folder / (found.empty() ? name : found);
}

}  // namespace

std::string editable_text(std::string_view bytes) {
  constexpr size_t kLongestInBasicPlane = 3;
  const std::string line = as_utf8(one_line(bytes));
  std::string text;
  for (std::string_view rest = line; !rest.empty();) {
    const size_t length = utf8_sequence_length(rest);
    text += length > kLongestInBasicPlane ? "\uFFFD" : rest.substr(0, length);
    rest.remove_prefix(length);
  }
  return text;
}

fs::path typed_path(const fs::path& folder, const std::string& text) {
  fs::path path = folder;
  for (const fs::path& name : fs::path(expand_home(text))) path = entry_shown_as(path, name);
  return path;
}

}  // namespace glimmer::viewer
