#include "glimmer/io/import/gzip.h"

#include <algorithm>

#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/import/unpack.h"
#include "glimmer/io/paths.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

/// A file may unpack to the larger of these. Meshes shrink about fourfold, and only blanks a thousandfold.
constexpr size_t kAlwaysAllowed = size_t{256} << 20;
constexpr size_t kMaxExpansion = 100;

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

std::string unpack(std::string_view packed, const fs::path& path) {
  const size_t limit = std::max(kAlwaysAllowed, kMaxExpansion * packed.size());
  std::string bytes = unpack_deflate({packed, path}, limit);
  if (bytes.size() > limit) {
    throw FileError(path, "it unpacks to more than " + std::to_string(kMaxExpansion) +
                              " times its size; if that is right, unpack it with gunzip");
  }
  return bytes;
}

}  // namespace

std::string read_unpacked(const fs::path& path) {
  std::string bytes = read_file(path);
  return is_gzip(bytes) ? unpack(bytes, path) : std::move(bytes);
}

fs::path without_gzip_extension(const fs::path& path) {
  return lowercase_extension(path) == ".gz" ? fs::path(path).replace_extension() : path;
}

}  // namespace glimmer
