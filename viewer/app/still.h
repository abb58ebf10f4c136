// A finished render, as a file.
#pragma once

#include <filesystem>
#include <string>

#include "glimmer/engine/renderer.h"

namespace glimmer::viewer {

/// Throws if the file could not take this scene's picture, so that nobody finds out after the render.
void check_still(const std::filesystem::path& path, const Scene& scene);

void write_still(const std::filesystem::path& path, const Renderer& renderer, const Scene& scene);

/// The one that would really run.
std::string denoiser_name(StillDenoiser denoiser);

}  // namespace glimmer::viewer
