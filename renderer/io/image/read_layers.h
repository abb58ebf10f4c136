// What write_layers has put in an EXR file. These throw FileError.
#pragma once

#include "glimmer/io/image/write_image.h"

namespace glimmer {

/// The header's text attributes.
ImageNotes read_exr_notes(const std::filesystem::path& path);

/// An image for each set of channels, all of which the file must have.
std::vector<FloatImage> read_layers(const std::filesystem::path& path, std::span<const ChannelNames> layers);

}  // namespace glimmer
