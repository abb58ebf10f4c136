#pragma once

#include <filesystem>
#include <string>

namespace glimmer {

/// All of a file's bytes. Throws FileError if it is missing, unreadable or not a regular file.
std::string read_file(const std::filesystem::path& path);

}  // namespace glimmer
