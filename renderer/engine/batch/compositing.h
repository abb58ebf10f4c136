// What an EXR tells a compositor besides its picture.
#pragma once

#include "glimmer/engine/renderer.h"
#include "glimmer/io/image/write_image.h"

namespace glimmer {

/// The start of the names of the notes that describe mattes.
inline constexpr std::string_view kMatteNotePrefix = "cryptomatte/";

/// OpenEXR's worldToCamera and, unless the picture is a panorama, worldToNDC. They leave out any distortion.
ExrMatrices camera_matrices(const Scene& scene);

/// Adds the layers that the renderer's snapshot lacks, and the notes that name their mattes.
void add_layers(const Renderer& renderer, const Scene& scene, PassImages& passes, ImageNotes& notes);

/// What an EXR of a render holds: its picture, the parts of its light, and those of `passes` that are layers.
/// It refers to the arguments.
std::vector<ImageLayer> exr_layers(const FloatImage& radiance, const Backdrop& backdrop,
                                   std::span<const FloatImage> light_parts, const PassImages& passes);

}  // namespace glimmer
