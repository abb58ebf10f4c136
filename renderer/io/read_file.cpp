#include "glimmer/io/read_file.h"

#include <cerrno>
#include <fstream>

#include "glimmer/io/file_error.h"
#include "glimmer/io/read_observer.h"

namespace glimmer {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path) {
  ReadObserver::report(path);
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) throw FileError(path, error.message());
  if (fs::is_directory(status)) throw FileError(path, "this is a folder, not a file");
  // A pipe could block for ever, and a device need never end.
  if (!fs::is_regular_file(status)) throw FileError(path, "this is not a regular file");

  const uintmax_t size = fs::file_size(path, error);
  if (error) throw FileError(path, error.message());
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw FileError(path, std::generic_category().message(errno));

  std::string bytes(size, '\0');
  if (!stream.read(bytes.data(), std::ssize(bytes))) {
    throw FileError(path, "byte " + std::to_string(stream.gcount()), "the rest of the file cannot be read");
  }
  return bytes;
}

}  // namespace glimmer
