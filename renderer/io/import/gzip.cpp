#include "glimmer/io/import/gzip.h"

#include <algorithm>
#include <memory>
#include <vector>

#define ZLIB_CONST
#include <zlib.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/read_file.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

/// A file may unpack to the larger of these. Meshes shrink about fourfold, and only blanks a thousandfold.
constexpr size_t kAlwaysAllowed = size_t{256} << 20;
constexpr size_t kMaxExpansion = 100;

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

std::string unpack(std::string_view packed, const fs::path& path) {
  constexpr int kGzipWindow = MAX_WBITS + 16;
  z_stream stream{};
  if (inflateInit2(&stream, kGzipWindow) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);

  const size_t limit = std::max(kAlwaysAllowed, kMaxExpansion * packed.size());
  std::vector<char> block(size_t{1} << 16);
  std::string bytes;
  for (std::string_view rest = packed;;) {
    stream.next_in = reinterpret_cast<const Bytef*>(rest.data());
    stream.avail_in = static_cast<uInt>(std::min(rest.size(), block.size()));
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = static_cast<uInt>(block.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    rest.remove_prefix(reinterpret_cast<const char*>(stream.next_in) - rest.data());
    if (status != Z_OK && status != Z_STREAM_END) {
      throw FileError(path, "byte " + std::to_string(packed.size() - rest.size()),
                      status == Z_BUF_ERROR ? "the gzip data is truncated" : "the gzip data is damaged");
    }
    const size_t produced = block.size() - stream.avail_out;
    if (bytes.size() + produced > limit) {
      throw FileError(path, "it unpacks to more than " + std::to_string(kMaxExpansion) +
                                " times its size; if that is right, unpack it with gunzip");
    }
    bytes.append(block.data(), produced);
    if (status != Z_STREAM_END) continue;
    if (!is_gzip(rest)) return bytes;
    inflateReset(&stream);  // Parallel compressors write several members, one after another.
  }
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
