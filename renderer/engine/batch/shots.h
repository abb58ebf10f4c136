// One picture for each variant or camera of a scene.
#pragma once

#include <filesystem>

#include "glimmer/scene/scene.h"

namespace glimmer {

struct ShotChoice {
  bool every_variant = false;
  bool every_camera = false;
};

struct Shot {
  Scene scene;
  std::filesystem::path output;
};

/// Each file is `output` with the variant's and the camera's names before its extension, and no two are
/// alike. If the choice asks for neither, there is one shot, to `output` itself. Throws std::invalid_argument
/// if the scene has none of what is asked for.
std::vector<Shot> plan_shots(const Scene& scene, const std::filesystem::path& output, ShotChoice choice);

}  // namespace glimmer
