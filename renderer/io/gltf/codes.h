// The numbers and words by which glTF names things.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "glimmer/scene/animation.h"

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

/// In the order of Interpolation.
inline constexpr std::array<std::string_view, 3> kInterpolationNames{"STEP", "LINEAR", "CUBICSPLINE"};

struct TargetPath {
  std::string_view name;
  Curve Track::* curve;
  size_t width;  ///< Of the elements of its sampler's output.
};

inline constexpr auto kTargetPaths = std::to_array<TargetPath>({
    {"translation", &Track::translation, 3},
    {"rotation", &Track::rotation, 4},
    {"scale", &Track::scale, 3},
    {"weights", &Track::weights, 1},
});

/// Only KHR_animation_pointer can reach it.
inline constexpr TargetPath kVisibilityPath{"extensions/KHR_node_visibility/visible", &Track::visible, 1};

}  // namespace glimmer::gltf
