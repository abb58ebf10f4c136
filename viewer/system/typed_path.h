// A file's name may be any bytes, but a text field holds only printable characters of Unicode's basic plane.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace glimmer::viewer {

/// Text that a field can hold. Bytes that are not UTF-8 are read as Latin-1, control characters become
/// spaces, and characters beyond the basic plane become U+FFFD, as they do when they are typed.
std::string editable_text(std::string_view bytes);

/// The path that was typed, starting from `folder`. A name that matches no file refers to the file that
/// editable_text() shows under that name, if there is one. A leading ~ is the home folder, since no shell has
/// expanded it.
std::filesystem::path typed_path(const std::filesystem::path& folder, const std::string& text);

}  // namespace glimmer::viewer
