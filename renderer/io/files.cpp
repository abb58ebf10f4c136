#include "glimmer/io/files.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "glimmer/io/file_error.h"
#include "glimmer/io/observers.h"
#include "glimmer/io/text.h"
#include "glimmer/platform/files.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

FileError write_error(const fs::path& path, const std::system_error& error) {
  return {path, "cannot be written: " + error.code().message()};
}

}  // namespace

uintmax_t readable_size(const fs::path& path) {
  ReadObserver::report(path);
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) throw FileError(path, error.message());
  if (fs::is_directory(status)) throw FileError(path, "this is a folder, not a file");
  // A pipe could block for ever, and a device need never end.
  if (!fs::is_regular_file(status)) throw FileError(path, "this is not a regular file");

  const uintmax_t size = fs::file_size(path, error);
  if (error) throw FileError(path, error.message());
  if (!std::ifstream(path)) throw FileError(path, std::generic_category().message(errno));
  return size;
}

std::string read_file(const fs::path& path) {
  std::string bytes(readable_size(path), '\0');
  std::ifstream stream(path, std::ios::binary);
  if (!stream.read(bytes.data(), std::ssize(bytes))) {
    throw FileError(path, "byte " + std::to_string(stream.gcount()), "the rest of the file cannot be read");
  }
  return bytes;
}

void write_file_atomically(const fs::path& path, std::span<const std::byte> bytes) {
  try {
    replace_file(path, bytes);
  } catch (const std::system_error& error) {
    throw write_error(path, error);
  }
}

void write_file_atomically(const fs::path& path, std::string_view text) {
  write_file_atomically(path, std::as_bytes(std::span(text)));
}

void check_writable(const fs::path& path) {
  try {
    check_replaceable(path);
  } catch (const std::system_error& error) {
    throw write_error(path, error);
  }
}

std::string shortened_stem(const fs::path& path) {
  constexpr size_t kLongest = kMaxFileNameLength - 32;
  const std::string stem = path.stem();
  size_t length = std::min(stem.size(), kLongest);
  while (length > kLongest - 3 && length < stem.size() && continues_utf8(stem[length])) --length;
  return stem.substr(0, length);
}

}  // namespace glimmer
