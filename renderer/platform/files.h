// What std::filesystem lacks. Failures throw std::system_error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace glimmer {

/// The number of bytes that a file's name may have, without its folder.
inline constexpr size_t kMaxFileNameLength = 255;

/// Replaces a file in one step, so that a full disk or a kill leaves the old one whole. A symbolic link is
/// followed. What cannot be replaced, such as a pipe or /dev/stdout, is written directly.
void replace_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

/// Throws what replace_file would, and changes nothing.
void check_replaceable(const std::filesystem::path& path);

/// Creates an empty file that only this user can read, and returns its path. That is `prefix`, then a few
/// random characters, and then `suffix`. It never opens a file that already exists.
std::filesystem::path create_unique_file(const std::filesystem::path& prefix, std::string_view suffix);

/// The same for a folder.
std::filesystem::path create_unique_folder(const std::filesystem::path& prefix);

/// It is equal for all the names of one file, including its hard and symbolic links.
struct FileId {
  uint64_t device = 0;
  uint64_t number = 0;

  auto operator<=>(const FileId&) const = default;
};

/// Returns nothing if there is no such file, or if it cannot be reached.
std::optional<FileId> file_id(const std::filesystem::path& path);

/// A text that changes whenever the file does, even if its time of modification is then set back. It is empty
/// if there is no such file.
std::string file_stamp(const std::filesystem::path& path);

/// An advisory lock that one holder at a time can have. The system releases it however the process ends.
class FolderLock {
 public:
  /// Tries to take the lock, without waiting or throwing.
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();

  bool is_held() const { return handle_ != nullptr; }

 private:
  struct Handle;

  std::unique_ptr<Handle> handle_;
};

}  // namespace glimmer
