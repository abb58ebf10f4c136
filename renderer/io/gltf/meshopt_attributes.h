// Version 1 of the attribute stream of KHR_meshopt_compression, which is newer than the packaged library.
#pragma once

#include <cstdint>
#include <span>

namespace glimmer::gltf {

/// The stream's first byte.
inline constexpr uint8_t kMeshoptAttributesVersion1 = 0xA1;

/// Fills `elements`, or returns false if the stream is damaged. `stride` is a multiple of 4, from 4 to 256.
bool decode_meshopt_attributes(std::span<const uint8_t> stream, size_t stride, std::span<uint8_t> elements);

}  // namespace glimmer::gltf
