// The texels of DDS and KTX2 files that are not in blocks.
#pragma once

#include <array>
#include <string_view>

#include "glimmer/math/image.h"

namespace glimmer {

/// Whole numbers within a word of up to 32 bits.
struct PackedFormat {
  uint32_t bytes;
  std::array<uint32_t, 4> masks;  ///< Of red, green, blue and alpha. One that is zero gives black, or opaque.
};

inline constexpr PackedFormat kGrey8{1, {0xFF, 0xFF, 0xFF, 0}};
inline constexpr PackedFormat kRgb8{3, {0xFF, 0xFF00, 0xFF0000, 0}};
inline constexpr PackedFormat kRgba8{4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}};
inline constexpr PackedFormat kBgra8{4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}};
inline constexpr PackedFormat kBgrx8{4, {0xFF0000, 0xFF00, 0xFF, 0}};

/// Four channels of 16 or 32 bits.
struct FloatFormat {
  uint32_t bytes;
};

inline constexpr FloatFormat kRgbaHalf{8};
inline constexpr FloatFormat kRgbaFloat{16};

// These throw std::runtime_error if there are too few bytes.
ByteImage decode_texels(std::string_view bytes, ImageSize size, const PackedFormat& format);
FloatImage decode_texels(std::string_view bytes, ImageSize size, const FloatFormat& format);

}  // namespace glimmer
