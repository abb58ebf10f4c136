#include "glimmer/io/atomic_write.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <string>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/utf8.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOpenFiles = "/proc/self/fd/";

[[noreturn]] void throw_errno(int number = errno) {
  throw std::system_error(number, std::generic_category());
}

int open_for_writing(const fs::path& path, int flags) {
  return open(path.c_str(), flags | O_WRONLY | O_CLOEXEC, 0666);
}

class OutputFile {
 public:
  /// Throws errno if the descriptor is negative.
  explicit OutputFile(int descriptor) : descriptor_(descriptor) {
    if (descriptor_ < 0) throw_errno();
  }
  ~OutputFile() { close(descriptor_); }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void append(std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) throw_errno();
      if (written > 0) bytes = bytes.subspan(written);
    }
  }

  void flush_to_disk() const {
    if (fsync(descriptor_) != 0) throw_errno();
  }

  /// Not every file system has permissions, so this may do nothing.
  void set_permissions(fs::perms permissions) const { fchmod(descriptor_, static_cast<mode_t>(permissions)); }

  /// For a file that was opened with O_TMPFILE. A sandbox may forbid it.
  bool give_name(const fs::path& path) const {
    const std::string self = kOpenFiles + std::to_string(descriptor_);
    return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
  }

 private:
  int descriptor_;
};

/// A new file beside `target`, since only a rename within one file system is atomic. Where the file system
/// allows, it has no name until it is whole, so that even a kill leaves nothing behind.
class Draft {
 public:
  explicit Draft(const fs::path& target)
      : target_(target), path_(target.parent_path() / unique_name()), file_(create()) {}
  ~Draft() { unlink(path_.c_str()); }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  void publish(std::span<const std::byte> bytes) const {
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

FileError write_error(const fs::path& path, const std::system_error& error) {
  return {path, "cannot be written: " + error.code().message()};
}

}  // namespace

void write_file_atomically(const fs::path& path, std::span<const std::byte> bytes) {
  try {
    const fs::path target = replaceable_name(path);
    if (target.empty()) {
      OutputFile(open_for_writing(path, O_APPEND)).append(bytes);
    } else {
      Draft(target).publish(bytes);
    }
  } catch (const std::system_error& error) {
    throw write_error(path, error);
  }
}

void write_file_atomically(const fs::path& path, std::string_view text) {
  write_file_atomically(path, std::as_bytes(std::span(text)));
}

void check_writable(const fs::path& path) {
  try {
    const fs::path target = replaceable_name(path);
    if (!target.empty()) Draft(target).try_writing();
  } catch (const std::system_error& error) {
    throw write_error(path, error);
  }
}

std::string shortened_stem(const fs::path& path) {
  constexpr size_t kLongest = NAME_MAX - 32;
  const std::string stem = path.stem();
  size_t length = std::min(stem.size(), kLongest);
  while (length > kLongest - 3 && length < stem.size() && continues_utf8(stem[length])) --length;
  return stem.substr(0, length);
}

}  // namespace glimmer
