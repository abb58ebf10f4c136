// Decompression. Memory is allocated as data arrives, and never because a header claims a size.
#pragma once

#include <filesystem>
#include <string>

#include "glimmer/io/import/byte_reader.h"

namespace glimmer {

/// Decompresses gzip or zlib data. It stops early once it has more than `limit` bytes. Throws FileError.
std::string decompress_deflate(ByteReader packed, size_t limit);

/// The same for bzip2's.
std::string decompress_bzip2(ByteReader packed, size_t limit);

/// One frame of Zstandard's, which must hold exactly `size` bytes. Throws FileError.
std::string decompress_zstandard(const ByteReader& packed, size_t size);

/// One block of Blosc's, which may hold no more than `limit` bytes. Throws FileError.
std::string decompress_blosc(const ByteReader& packed, size_t limit);

/// All of a file's bytes, decompressed if it is a gzip file. Throws FileError.
std::string read_decompressed(const std::filesystem::path& path);

/// "a.ply" for "a.ply.gz"; any other path as it is.
std::filesystem::path without_gzip_extension(const std::filesystem::path& path);

}  // namespace glimmer
