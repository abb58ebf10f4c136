#include "glimmer/io/atomic_write.h"

#include <atomic>
#include <cerrno>
#include <string>

#include <fcntl.h>
#include <unistd.h>

#include "glimmer/io/file_error.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_errno(int number = errno) {
  throw std::system_error(number, std::generic_category());
}

class OutputFile {
 public:
  OutputFile(const fs::path& path, int flags)
      : descriptor_(open(path.c_str(), flags | O_WRONLY | O_CLOEXEC, 0666)) {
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

 private:
  int descriptor_;
};

/// A new file beside `target`, since only a rename within one file system is atomic.
class Draft {
 public:
  explicit Draft(const fs::path& target)
      : target_(target), path_(target.parent_path() / unique_name()), file_(path_, O_CREAT | O_EXCL) {}
  ~Draft() { unlink(path_.c_str()); }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  void publish(std::span<const std::byte> bytes) const {
    std::error_code ignored;  // Not every file system has permissions.
    if (fs::exists(target_)) fs::permissions(path_, fs::status(target_).permissions(), ignored);
    file_.append(bytes);
    file_.flush_to_disk();
    fs::rename(path_, target_);
  }

 private:
  /// The time tells this process from a killed one that had the same id.
  static std::string unique_name() {
    static std::atomic<int64_t> serial = fs::file_time_type::clock::now().time_since_epoch().count();
    return ".glimmer-" + std::to_string(getpid()) + "-" + std::to_string(serial++);
  }

  fs::path target_;
  fs::path path_;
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
      OutputFile(path, O_APPEND).append(bytes);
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
    if (!target.empty()) const Draft trial(target);
  } catch (const std::system_error& error) {
    throw write_error(path, error);
  }
}

}  // namespace glimmer
