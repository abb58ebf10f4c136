#pragma once

#include <filesystem>
#include <string>

namespace glimmer {

/// All of a file's bytes, unpacked if gzip has packed them. Throws FileError.
std::string read_unpacked(const std::filesystem::path& path);

/// "a.ply" for "a.ply.gz"; any other path as it is.
std::filesystem::path without_gzip_extension(const std::filesystem::path& path);

}  // namespace glimmer
