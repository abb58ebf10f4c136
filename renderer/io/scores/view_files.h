// The transforms.json of NeRF, instant-ngp and nerfstudio. These throw FileError.
#pragma once

#include <filesystem>

#include "glimmer/math/precise_transform.h"
#include "glimmer/scene/scores.h"

namespace glimmer {

/// One frame, less its pixels. What the file leaves out is zero, and follows from the image's size.
struct ViewEntry {
  std::filesystem::path image;
  std::filesystem::path mask;  ///< Empty if it has none.
  PosedCamera camera{.focal = Vec2(0.0f)};
  DVec3 position{0.0};       ///< The camera's, in full precision.
  Vec2 field_of_view{0.0f};  ///< In radians.
  Vec2 size{0.0f};           ///< Of the image that the camera was calibrated for.
  glm::bvec2 has_center{false};
};

/// Checks every frame, and that its images exist, so that a long run does not fail near its end.
std::vector<ViewEntry> read_view_list(const std::filesystem::path& path);

/// An image of another size than the camera's is taken to be a resized one. Pixels that are masked become
/// NaN.
/// The camera is placed relative to `origin`.
ScoreView load_view(const ViewEntry& entry, std::vector<std::string>& warnings, DVec3 origin = DVec3(0.0));

}  // namespace glimmer
