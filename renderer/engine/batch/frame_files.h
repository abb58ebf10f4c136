// The files of a batch's frames.
#pragma once

#include <filesystem>
#include <string>

namespace glimmer {

/// Whether the file's own name has two or more # in a row.
bool has_frame_marks(const std::filesystem::path& pattern);

/// The number takes the place of the last such run, padded with zeros to its length. Without one, "_0012"
/// goes before the extension.
std::filesystem::path frame_path(const std::filesystem::path& pattern, uint32_t frame);

/// The name of the note that holds a frame's stamp, which is SceneDigest::of_file.
inline constexpr const char* kStampNote = "glimmer.frame";

/// Files are written in one step, so one that has the stamp is finished.
bool has_stamp(const std::filesystem::path& path, const std::string& stamp);

}  // namespace glimmer
