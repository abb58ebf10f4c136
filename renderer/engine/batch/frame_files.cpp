#include "glimmer/engine/batch/frame_files.h"

#include <fstream>

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/image/read_image.h"
#include "glimmer/io/paths.h"

namespace glimmer {

bool has_frame_marks(const std::filesystem::path& pattern) {
  return pattern.stem().string().find("##") != std::string::npos;
}

std::filesystem::path frame_path(const std::filesystem::path& pattern, uint32_t frame) {
  std::string stem = pattern.stem().string() + (has_frame_marks(pattern) ? "" : "_####");
  const size_t end = stem.rfind("##") + 2;
  const size_t first = stem.find_last_not_of('#', end - 1) + 1;  // npos wraps round to 0.
  stem.replace(first, end - first, fmt::format("{:0{}}", frame, end - first));
  return pattern.parent_path() / (stem + pattern.extension().string());
}

bool has_stamp(const std::filesystem::path& path, const std::string& stamp) {
  std::error_code ignored;
  if (!is_regular_file(path, ignored)) return false;
  // An EXR's header has no bound, since its mattes name every object.
  if (lowercase_extension(path) == ".exr") {
    try {
      return read_exr_notes(path)[kStampNote] == stamp;
    } catch (const FileError&) {
      return false;
    }
  }
  constexpr size_t kLongestHeader = 8192;  // PNG and JPEG hold their notes as plain text.
  std::string header(kLongestHeader, '\0');
  std::ifstream(path, std::ios::binary).read(header.data(), kLongestHeader);
  return header.find(stamp) != std::string::npos;
}

}  // namespace glimmer
