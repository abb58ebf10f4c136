#pragma once

#include <cstdint>
#include <span>

#include "glimmer/io/json/json_view.h"

namespace glimmer::gltf {

/// The content of a buffer view that has this EXT_ or KHR_meshopt_compression object. Throws FileError.
std::string decode_meshopt(const JsonView& compression, std::string_view compressed);

// Version 1 of the attribute stream of KHR_meshopt_compression is newer than the packaged library, so it has
// a decoder of its own.

/// The stream's first byte.
inline constexpr uint8_t kMeshoptAttributesVersion1 = 0xA1;

/// Fills `elements`, or returns false if the stream is damaged. `stride` is a multiple of 4, from 4 to 256.
bool decode_meshopt_attributes(std::span<const uint8_t> stream, size_t stride, std::span<uint8_t> elements);

}  // namespace glimmer::gltf
