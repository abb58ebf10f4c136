#include "glimmer/io/paths.h"

#include "glimmer/io/text.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

bool is_present(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

/// Of several matches the first in alphabetical order wins, because a folder's own order is arbitrary.
std::optional<fs::path> find_entry_in_any_case(const fs::path& folder, const fs::path& name) {
  if (is_present(folder / name)) return folder / name;
  const std::string wanted = ascii_lowercase(name);
  std::optional<fs::path> found;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / ".", ignored)) {
    const fs::path candidate = folder / entry.path().filename();
    if (ascii_lowercase(candidate.filename()) == wanted && (!found || candidate < *found)) found = candidate;
  }
  return found;
}

std::optional<fs::path> find_in_any_case(const fs::path& folder, const fs::path& reference) {
  std::optional<fs::path> found = folder;
  for (const fs::path& name : reference) {
    if (found && name != ".") found = find_entry_in_any_case(*found, name);
  }
  return found;
}

}  // namespace

std::string lowercase_extension(const fs::path& path) { return ascii_lowercase(path.extension()); }

fs::path resolve_reference(const fs::path& folder, std::string reference) {
  const bool has_drive_letter = reference.find(':') == 1;
  std::ranges::replace(reference, '\\', '/');
  const fs::path written(reference);
  std::optional<fs::path> found = find_in_any_case(folder, written);
  if (!found && (has_drive_letter || written.is_absolute())) {
    found = find_in_any_case(folder, written.filename());
  }
  return found.value_or(folder / written);
}

}  // namespace glimmer
