#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

namespace glimmer {

/// The extension with its dot, as in ".png".
std::string lowercase_extension(const std::filesystem::path& path);

/// The file that `reference`, written in a file in `folder`, stands for. References made on other systems
/// may have backslashes, another letter case, or an absolute path that only their author has, whose tail is
/// then looked for in `folder`. If nothing matches, the result is the path as written, for the error to name.
std::filesystem::path resolve_in_place(const std::filesystem::path& folder, std::string reference);

/// The same, but an image that is not in its place is also looked for in `folder` and in the neighbouring
/// texture folders. The match that shares the longest tail with `reference` wins.
std::filesystem::path resolve_reference(const std::filesystem::path& folder, std::string reference);

/// Where models usually keep their images, within their own folder or beside it. The last three are Gazebo's,
/// Maya's and 3ds Max's.
inline constexpr auto kTextureFolders =
    std::to_array<std::string_view>({"textures", "texture", "tex", "maps", "images", "img", "materials",
                                     "materials/textures", "sourceimages", "sceneassets/images"});

/// The texture folders that exist for a model in `folder`.
std::vector<std::filesystem::path> neighbouring_texture_folders(const std::filesystem::path& folder);

}  // namespace glimmer
