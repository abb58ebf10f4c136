#pragma once

#include <filesystem>
#include <string>

namespace glimmer {

/// With its dot, as in ".png".
std::string lowercase_extension(const std::filesystem::path& path);

/// The file that `reference`, written in a file in `folder`, stands for. References made on other systems
/// may have backslashes, another letter case, or a folder that only their author has. If nothing matches,
/// the result is the path as written, for the error to name.
std::filesystem::path resolve_reference(const std::filesystem::path& folder, std::string reference);

}  // namespace glimmer
