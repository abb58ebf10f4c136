#include "glimmer/io/import/decompress.h"

#include <algorithm>
#include <span>

#include <blosc.h>
#include <bzlib.h>
#include <zlib.h>
#include <zstd.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/paths.h"

namespace glimmer {
namespace {

enum class StreamStatus : uint8_t { Running, Ended, Damaged };

class DeflateStream {
 public:
  static constexpr std::string_view kName = "gzip";
  static constexpr std::string_view kSignature = "\x1F\x8B";

  DeflateStream() {
    constexpr int kEitherWrapper = MAX_WBITS + 32;
    if (inflateInit2(&state, kEitherWrapper) != Z_OK) throw std::bad_alloc();
  }
  DeflateStream(const DeflateStream&) = delete;
  DeflateStream& operator=(const DeflateStream&) = delete;
  ~DeflateStream() { inflateEnd(&state); }

  StreamStatus advance(std::span<const char> input, char* output) {
    state.next_in = reinterpret_cast<const Bytef*>(input.data());
    state.next_out = reinterpret_cast<Bytef*>(output);
    const int status = inflate(&state, Z_NO_FLUSH);
    if (status == Z_STREAM_END) return StreamStatus::Ended;
    return status == Z_OK || status == Z_BUF_ERROR ? StreamStatus::Running : StreamStatus::Damaged;
  }

  z_stream state{};
};

class Bzip2Stream {
 public:
  static constexpr std::string_view kName = "bzip2";
  static constexpr std::string_view kSignature = "BZh";

  Bzip2Stream() {
    if (BZ2_bzDecompressInit(&state, 0, 0) != BZ_OK) throw std::bad_alloc();
  }
  Bzip2Stream(const Bzip2Stream&) = delete;
  Bzip2Stream& operator=(const Bzip2Stream&) = delete;
  ~Bzip2Stream() { BZ2_bzDecompressEnd(&state); }

  StreamStatus advance(std::span<const char> input, char* output) {
    state.next_in = const_cast<char*>(input.data());  // It is only read.
    state.next_out = output;
    const int status = BZ2_bzDecompress(&state);
    if (status == BZ_STREAM_END) return StreamStatus::Ended;
    return status == BZ_OK ? StreamStatus::Running : StreamStatus::Damaged;
  }

  bz_stream state{};
};

template <class Stream>
void decompress_member(ByteReader& packed, size_t limit, std::string& bytes) {
  constexpr size_t kStep = size_t{1} << 16;
  const auto fail = [&](const char* fault) { packed.fail("the " + std::string(Stream::kName) + fault); };
  Stream stream;
  for (StreamStatus status = StreamStatus::Running;
       status == StreamStatus::Running && bytes.size() <= limit;) {
    const size_t before = bytes.size();
    const size_t offered = std::min(packed.rest().size(), kStep);
    stream.state.avail_in = static_cast<unsigned>(offered);
    stream.state.avail_out = static_cast<unsigned>(std::min(limit - before, kStep) + 1);
    bytes.resize(before + stream.state.avail_out);
    status = stream.advance(packed.rest(), bytes.data() + before);
    packed.take(offered - stream.state.avail_in);
    bytes.erase(bytes.size() - stream.state.avail_out);
    if (status == StreamStatus::Damaged) fail(" data is damaged");
    if (status == StreamStatus::Running && offered == 0 && bytes.size() == before) fail(" data is truncated");
  }
}

/// Parallel compressors write several members, one after another.
template <class Stream>
std::string decompress_members(ByteReader& packed, size_t limit) {
  std::string bytes;
  do {
    decompress_member<Stream>(packed, limit, bytes);
  } while (bytes.size() <= limit && packed.rest().starts_with(Stream::kSignature));
  return bytes;
}

namespace fs = std::filesystem;

/// A gzip file may expand to the larger of these limits. Meshes compress about fourfold, and only runs of one
/// byte a thousandfold.
constexpr size_t kAlwaysAllowed = size_t{256} << 20;
constexpr size_t kMaxExpansion = 100;

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

std::string decompress_gzip(std::string_view packed, const fs::path& path) {
  const size_t limit = std::max(kAlwaysAllowed, kMaxExpansion * packed.size());
  std::string bytes = decompress_deflate({packed, path}, limit);
  if (bytes.size() > limit) {
    throw FileError(path, "it unpacks to more than " + std::to_string(kMaxExpansion) +
                              " times its size; if that is right, unpack it with gunzip");
  }
  return bytes;
}

}  // namespace

std::string decompress_deflate(ByteReader packed, size_t limit) {
  return decompress_members<DeflateStream>(packed, limit);
}

std::string decompress_bzip2(ByteReader packed, size_t limit) {
  return decompress_members<Bzip2Stream>(packed, limit);
}

std::string decompress_zstandard(const ByteReader& packed, size_t size) {
  const std::string_view frame = packed.rest();
  if (size <= std::max(kAlwaysAllowed, kMaxExpansion * frame.size())) {
    std::string bytes(size, '\0');
    if (ZSTD_decompress(bytes.data(), size, frame.data(), frame.size()) == size) return bytes;
  }
  packed.fail("the Zstandard data is damaged");
}

std::string decompress_blosc(const ByteReader& packed, size_t limit) {
  constexpr size_t kMostBloscExpansion = 1024;  // LZ4, which OpenVDB and NanoVDB choose, cannot pass 255.
  const std::string_view block = packed.rest();
  size_t size = 0;
  if (blosc_cbuffer_validate(block.data(), block.size(), &size) == 0 &&
      size <= std::min(limit, kMostBloscExpansion * block.size())) {
    std::string bytes(size, '\0');
    if (size == 0 || blosc_decompress_ctx(block.data(), bytes.data(), size, 1) == std::ssize(bytes))
      return bytes;
  }
  packed.fail("the Blosc data is damaged");
}

std::string read_decompressed(const fs::path& path) {
  std::string bytes = read_file(path);
  return is_gzip(bytes) ? decompress_gzip(bytes, path) : std::move(bytes);
}

fs::path without_gzip_extension(const fs::path& path) {
  return lowercase_extension(path) == ".gz" ? fs::path(path).replace_extension() : path;
}

}  // namespace glimmer
