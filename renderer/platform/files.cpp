#include "glimmer/platform/files.h"

#include <array>
#include <atomic>
#include <climits>
#include <cstdlib>
#include <string>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "glimmer/platform/posix.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOpenFiles = "/proc/self/fd/";
/// mkostemps and mkdtemp replace these.
constexpr std::string_view kRandomCharacters = "XXXXXX";

static_assert(kMaxFileNameLength == NAME_MAX);

int open_for_writing(const fs::path& path, int flags) {
  return open(path.c_str(), flags | O_WRONLY | O_CLOEXEC, 0666);
}

class OutputFile {
 public:
  /// Throws the error in errno if the descriptor is negative.
  explicit OutputFile(int descriptor) : descriptor_(checked_call(descriptor)) {}

  void append(std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = write(descriptor_.number(), bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) throw_errno();
      if (written > 0) bytes = bytes.subspan(written);
    }
  }

  void flush_to_disk() const { checked_call(fsync(descriptor_.number())); }

  /// Not every file system has permissions, so this may do nothing.
  void set_permissions(fs::perms permissions) const {
    fchmod(descriptor_.number(), static_cast<mode_t>(permissions));
  }

  /// For a file that was opened with O_TMPFILE. A sandbox may forbid it.
  bool give_name(const fs::path& path) const {
    const std::string self = kOpenFiles + std::to_string(descriptor_.number());
    return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
  }

 private:
  Descriptor descriptor_;
};

/// A new file beside `target`, since only a rename within one file system is atomic. Where the file system
/// allows, it has no name until it is whole, so that even a kill leaves nothing behind.
class TemporaryFile {
 public:
  explicit TemporaryFile(const fs::path& target)
      : target_(target), path_(target.parent_path() / unique_name()), file_(create()) {}
  ~TemporaryFile() { unlink(path_.c_str()); }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;

  void replace_target(std::span<const std::byte> bytes) const {
    fill(file_, bytes);
    if (!has_name_ && !file_.give_name(path_))
      fill(OutputFile(open_for_writing(path_, O_CREAT | O_EXCL)), bytes);
    fs::rename(path_, target_);
  }

  /// An empty file fits on a full disk, so this writes a byte.
  void try_writing() const { file_.append(std::array{std::byte{}}); }

 private:
  void fill(const OutputFile& file, std::span<const std::byte> bytes) const {
    if (fs::exists(target_)) file.set_permissions(fs::status(target_).permissions());
    file.append(bytes);
    file.flush_to_disk();
  }

  int create() {
    const int nameless =
        access(kOpenFiles, X_OK) == 0 ? open_for_writing(path_.parent_path() / ".", O_TMPFILE) : -1;
    has_name_ = nameless < 0;
    return has_name_ ? open_for_writing(path_, O_CREAT | O_EXCL) : nameless;
  }

  /// The time tells this process from a killed one that had the same id.
  static std::string unique_name() {
    static std::atomic<int64_t> serial = fs::file_time_type::clock::now().time_since_epoch().count();
    return ".glimmer-" + std::to_string(getpid()) + "-" + std::to_string(serial++);
  }

  fs::path target_;
  fs::path path_;
  bool has_name_ = false;
  OutputFile file_;
};

/// The name to rename onto, or an empty path if `path` must be written directly.
fs::path replaceable_name(fs::path path) {
  const fs::file_status status = fs::status(path);  // Throws if the links form a loop.
  if (path.empty()) throw_errno(ENOENT);
  if (fs::is_directory(status)) throw_errno(EISDIR);
  if (fs::exists(status) && access(path.c_str(), W_OK) != 0) throw_errno();
  if (fs::is_other(status)) return {};
  while (fs::is_symlink(path)) {
    // /dev/stdout leads here. Even if it is redirected to a file, that file is shared with the shell.
    if (fs::canonical(path.parent_path() / ".").string().starts_with("/proc/")) return {};
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

}  // namespace

void replace_file(const fs::path& path, std::span<const std::byte> bytes) {
  const fs::path target = replaceable_name(path);
  if (target.empty()) {
    OutputFile(open_for_writing(path, O_APPEND)).append(bytes);
  } else {
    TemporaryFile(target).replace_target(bytes);
  }
}

void check_replaceable(const fs::path& path) {
  const fs::path target = replaceable_name(path);
  if (!target.empty()) TemporaryFile(target).try_writing();
}

fs::path create_unique_file(const fs::path& prefix, std::string_view suffix) {
  std::string name = prefix.string().append(kRandomCharacters).append(suffix);
  const Descriptor file(checked_call(mkostemps(name.data(), static_cast<int>(suffix.size()), O_CLOEXEC)));
  return name;
}

fs::path create_unique_folder(const fs::path& prefix) {
  std::string name = prefix.string().append(kRandomCharacters);
  if (!mkdtemp(name.data())) throw_errno();
  return name;
}

std::optional<FileId> file_id(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileId{status.st_dev, status.st_ino};
}

std::string file_stamp(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return "";
  return std::to_string(status.st_ino) + ' ' + std::to_string(status.st_size) + ' ' +
         std::to_string(status.st_ctim.tv_sec) + ' ' + std::to_string(status.st_ctim.tv_nsec);
}

struct FolderLock::Handle {
  Descriptor folder;
};

FolderLock::FolderLock(const fs::path& folder) : handle_(std::make_unique<Handle>()) {
  handle_->folder.reset(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (flock(handle_->folder.number(), LOCK_EX | LOCK_NB) != 0) handle_.reset();
}

FolderLock::~FolderLock() = default;

}  // namespace glimmer
