// The numbers and words by which glTF names things.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace glimmer::gltf {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie");

inline constexpr uint32_t kGlbVersion = 2;
inline constexpr uint32_t kGlbHeaderSize = 12;
inline constexpr uint32_t kChunkHeaderSize = 8;
inline constexpr uint32_t kJsonChunk = 0x4E4F534A;
inline constexpr uint32_t kBinaryChunk = 0x004E4942;

enum class ComponentCode : uint32_t {
  Byte = 5120,
  UnsignedByte = 5121,
  Short = 5122,
  UnsignedShort = 5123,
  UnsignedInt = 5125,
  Float = 5126,
};

enum class PrimitiveMode : uint32_t { Points, Lines, LineLoop, LineStrip, Triangles, Strip, Fan };

inline constexpr uint32_t kVertexTarget = 34962;
inline constexpr uint32_t kIndexTarget = 34963;

inline constexpr uint32_t kNearestFilter = 9728;
inline constexpr uint32_t kLinearFilter = 9729;
inline constexpr uint32_t kTrilinearFilter = 9987;
/// In the order of Wrap.
inline constexpr std::array<uint32_t, 3> kWrapCodes{10497, 33071, 33648};

/// In the order of LightKind.
inline constexpr std::array kLightTypes{"point", "spot", "directional"};

/// An accessor's type, by its number of components less one.
inline constexpr std::array kVectorTypes{"SCALAR", "VEC2", "VEC3", "VEC4"};

}  // namespace glimmer::gltf
