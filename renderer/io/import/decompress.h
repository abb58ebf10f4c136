// Compressed data within a file. Memory follows what the data holds, and never what a header claims.
#pragma once

#include <filesystem>
#include <string>

#include "glimmer/io/import/byte_reader.h"

namespace glimmer {

/// Unpacks gzip's or zlib's data. It stops early once it has more than `limit` bytes. Throws FileError.
std::string unpack_deflate(ByteReader packed, size_t limit);

/// The same for bzip2's.
std::string unpack_bzip2(ByteReader packed, size_t limit);

/// One block of Blosc's, which may hold no more than `limit` bytes. Throws FileError.
std::string unpack_blosc(const ByteReader& packed, size_t limit);

/// All of a file's bytes, unpacked if gzip has packed them. Throws FileError.
std::string read_unpacked(const std::filesystem::path& path);

/// "a.ply" for "a.ply.gz"; any other path as it is.
std::filesystem::path without_gzip_extension(const std::filesystem::path& path);

}  // namespace glimmer
