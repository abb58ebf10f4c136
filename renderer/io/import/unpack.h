// Compressed data within a file. Memory follows what the data holds, and never what a header claims.
#pragma once

#include <string>

#include "glimmer/io/import/byte_reader.h"

namespace glimmer {

/// Unpacks gzip's or zlib's data. It stops early once it has more than `limit` bytes. Throws FileError.
std::string unpack_deflate(ByteReader packed, size_t limit);

/// The same for bzip2's.
std::string unpack_bzip2(ByteReader packed, size_t limit);

/// One block of Blosc's, which may hold no more than `limit` bytes. Throws FileError.
std::string unpack_blosc(const ByteReader& packed, size_t limit);

}  // namespace glimmer
