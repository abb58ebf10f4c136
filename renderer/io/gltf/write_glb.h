#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "glimmer/scene/scene.h"

namespace glimmer {

/// Writes the scene, atomically, as one binary glTF file. Returns a line for each thing that glTF cannot
/// express. Throws FileError.
std::vector<std::string> write_glb(const std::filesystem::path& path, const Scene& scene);

}  // namespace glimmer
