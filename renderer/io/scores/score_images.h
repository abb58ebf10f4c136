#pragma once

#include <filesystem>

#include "glimmer/math/image.h"

namespace glimmer {

struct ScoreImage {
  Image<float> scores;
  bool had_color = false;  ///< Its channels differ, and only the first was kept.
};

/// Reads an image, or a .npy of height x width floats, as plain values. No colour curve is applied: 8 and 16
/// bits are scaled to [0, 1], and floats stay as they are. A JPEG is turned upright. Throws FileError.
ScoreImage read_score_image(const std::filesystem::path& path);

}  // namespace glimmer
