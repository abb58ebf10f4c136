#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "glimmer/scene/scene.h"

namespace glimmer {

struct LoadedScene {
  Scene scene;
  std::vector<std::string> warnings;  ///< What was missing, skipped or approximated: one line each.
  bool has_camera = false;            ///< If the file has none, the scene's camera frames its bounds.
};

/// Reads a scene or a model in the format that its extension names. Throws FileError.
LoadedScene load_scene(const std::filesystem::path& path);

}  // namespace glimmer
