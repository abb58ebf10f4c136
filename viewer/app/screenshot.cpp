#include "viewer/app/screenshot.h"

#include <cerrno>
#include <cstdio>

#include <fmt/format.h>

#include "glimmer/io/files.h"
#include "glimmer/io/image/write_image.h"

namespace glimmer::viewer {
namespace {

namespace fs = std::filesystem;

/// Creating the file reserves its name, so that another viewer in the same folder cannot take it too.
fs::path claim_numbered_file(const std::string& stem) {
  for (int number = 1;; ++number) {
    fs::path path = fs::current_path() / fmt::format("{}-{:03}.png", stem, number);
    if (std::FILE* file = std::fopen(path.c_str(), "wx")) {
      std::fclose(file);
      return path;
    }
    if (const int cause = errno; cause != EEXIST) {
      throw std::system_error(cause, std::generic_category(), "cannot save " + path.string());
    }
  }
}

}  // namespace

std::string save_screenshot(const std::string& scene_name, const ByteImage& picture) {
  const fs::path path = claim_numbered_file(shortened_stem(scene_name));
  try {
    write_image(path, picture);
  } catch (...) {
    std::error_code ignored;
    fs::remove(path, ignored);
    throw;
  }
  return path;
}

}  // namespace glimmer::viewer
