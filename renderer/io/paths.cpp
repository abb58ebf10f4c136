#include "glimmer/io/paths.h"

#include <array>
#include <chrono>
#include <mutex>
#include <span>
#include <unordered_map>

#include "glimmer/io/image/read_image.h"
#include "glimmer/io/text.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

bool is_present(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

/// The names in folders, by their lower case. A folder is listed again only once it has changed, so that a
/// model with thousands of names in the wrong case does not list it for each.
class FolderListings {
 public:
  std::optional<std::string> find(const fs::path& folder, const std::string& name) {
    constexpr size_t kMaxFolders = 1024;
    std::error_code error;
    const fs::path absolute = fs::absolute(folder / ".", error);
    const fs::file_time_type modified = fs::last_write_time(absolute, error);
    if (error) return std::nullopt;

    const std::lock_guard lock(mutex_);
    if (listings_.size() > kMaxFolders) listings_.clear();
    Listing& listing = listings_[absolute.string()];
    if (listing.modified != modified) listing = list(absolute, modified);
    const auto found = listing.names.find(ascii_lowercase(name));
    return found == listing.names.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  struct Listing {
    std::optional<fs::file_time_type> modified;  ///< If this is not set, the listing must not be used again.
    std::unordered_map<std::string, std::string> names;
  };

  static Listing list(const fs::path& folder, fs::file_time_type modified) {
    // File times advance in ticks, so a folder that has only just changed may change again under the same
    // time.
    constexpr std::chrono::milliseconds kTick(20);
    Listing listing;
    if (std::chrono::abs(fs::file_time_type::clock::now() - modified) > kTick) listing.modified = modified;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
      const std::string name = entry.path().filename();
      // Of several matches the first in alphabetical order wins, because a folder's own order is arbitrary.
      std::string& chosen = listing.names.try_emplace(ascii_lowercase(name), name).first->second;
      if (name < chosen) chosen = name;
    }
    return listing;
  }

  std::mutex mutex_;
  std::unordered_map<std::string, Listing> listings_;
};

std::optional<fs::path> find_in_any_case(fs::path folder, const fs::path& reference) {
  static FolderListings listings;
  for (const fs::path& name : reference) {
    if (name == ".") continue;
    const std::optional<std::string> entry =
        is_present(folder / name) ? name.string() : listings.find(folder, name);
    if (!entry) return std::nullopt;
    folder /= *entry;
  }
  return folder;
}

/// For "a/b/c.png" these are "a/b/c.png", "b/c.png" and "c.png". None leads out of the folder that it is put
/// in.
std::vector<fs::path> tails_of(const fs::path& path) {
  constexpr size_t kMaxNames = 8;
  const fs::path relative = path.relative_path();
  const std::vector<fs::path> names(relative.begin(), relative.end());
  std::vector<fs::path> tails;
  for (auto name = names.rbegin(); name != names.rend() && *name != ".." && tails.size() < kMaxNames; ++name)
    tails.insert(tails.begin(), tails.empty() ? *name : *name / tails.front());
  return tails;
}

std::optional<fs::path> find_tail(std::span<const fs::path> folders, const fs::path& written) {
  for (const fs::path& tail : tails_of(written)) {
    for (const fs::path& folder : folders) {
      if (auto found = find_in_any_case(folder, tail)) return found;
    }
  }
  return std::nullopt;
}

bool names_an_image(const fs::path& path) {
  return std::ranges::count(kImageExtensions, lowercase_extension(path)) > 0;
}

fs::path with_slashes(std::string reference) {
  std::ranges::replace(reference, '\\', '/');
  return reference;
}

}  // namespace

std::string lowercase_extension(const fs::path& path) { return ascii_lowercase(path.extension()); }

fs::path resolve_in_place(const fs::path& folder, std::string reference) {
  // The last two tests find a Windows drive letter, and a URL such as Gazebo's model://.
  const bool is_absolute = reference.starts_with('/') || reference.starts_with('\\') ||
                           reference.find(':') == 1 || reference.find("://") != std::string::npos;
  const fs::path written = with_slashes(std::move(reference));
  std::optional<fs::path> found = find_in_any_case(folder, written);
  if (!found && is_absolute) found = find_tail({&folder, 1}, written);
  return found.value_or(folder / written);
}

fs::path resolve_reference(const fs::path& folder, std::string reference) {
  const fs::path written = with_slashes(reference);
  if (!names_an_image(written)) return resolve_in_place(folder, std::move(reference));
  if (const auto found = find_in_any_case(folder, written)) return *found;
  std::vector<fs::path> folders = neighbouring_texture_folders(folder);
  folders.insert(folders.begin(), folder);
  return find_tail(folders, written).value_or(folder / written);
}

std::vector<fs::path> neighbouring_texture_folders(const fs::path& folder) {
  std::vector<fs::path> found;
  for (const fs::path& parent : {folder, folder / ".."}) {
    for (const std::string_view name : kTextureFolders) {
      const std::optional<fs::path> path = find_in_any_case(parent, name);
      if (std::error_code ignored; path && fs::is_directory(*path, ignored)) found.push_back(*path);
    }
  }
  return found;
}

}  // namespace glimmer
