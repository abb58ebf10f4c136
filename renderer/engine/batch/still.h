// A finished render, as a file.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "glimmer/engine/renderer.h"
#include "glimmer/io/image/write_image.h"

namespace glimmer {

/// Throws if the file could not take this scene's picture, so that nobody finds out after the render.
void check_still(const std::filesystem::path& path, const Scene& scene);

/// Writes a file that is ready. It needs nothing else, so any thread may call it.
using PendingFile = std::function<void()>;

/// Post-processes the picture now, and leaves encoding, which is slow, for later.
PendingFile take_still(const std::filesystem::path& path, const Renderer& renderer, const Scene& scene,
                       const ImageNotes& notes);

void write_still(const std::filesystem::path& path, const Renderer& renderer, const Scene& scene);

/// The one that would really run.
std::string denoiser_name(StillDenoiser denoiser);

}  // namespace glimmer
