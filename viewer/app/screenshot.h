#pragma once

#include <string>

#include "glimmer/math/image.h"

namespace glimmer::viewer {

/// Writes a PNG in the working folder, named after the scene with the first number that is free, and returns
/// its full path. It never replaces a file.
std::string save_screenshot(const std::string& scene_name, const ByteImage& picture);

}  // namespace glimmer::viewer
