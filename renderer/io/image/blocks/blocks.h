// The formats in which GPUs hold textures, as blocks of 4 by 4 texels. Khronos's Data Format Specification
// defines them all.
#pragma once

#include <array>
#include <string_view>

#include "glimmer/math/image.h"

namespace glimmer {

/// In rows, from the top left.
using TexelBlock = std::array<Rgba8, 16>;

struct BlockFormat {
  size_t bytes;
  TexelBlock (*decode)(std::string_view block);
};

TexelBlock decode_bc1(std::string_view block);
TexelBlock decode_bc2(std::string_view block);
TexelBlock decode_bc3(std::string_view block);
/// Its one channel becomes grey.
TexelBlock decode_bc4(std::string_view block);
/// Its two channels nearly always hold a normal, so blue completes them to one.
TexelBlock decode_bc5(std::string_view block);
TexelBlock decode_bc7(std::string_view block);
TexelBlock decode_uastc(std::string_view block);

inline constexpr BlockFormat kBc1{8, decode_bc1};
inline constexpr BlockFormat kBc2{16, decode_bc2};
inline constexpr BlockFormat kBc3{16, decode_bc3};
inline constexpr BlockFormat kBc4{8, decode_bc4};
inline constexpr BlockFormat kBc5{16, decode_bc5};
inline constexpr BlockFormat kBc7{16, decode_bc7};
inline constexpr BlockFormat kUastc{16, decode_uastc};

inline ImageSize size_in_blocks(ImageSize size) { return {(size.width + 3) / 4, (size.height + 3) / 4}; }

/// Leaves out the texels that lie beyond the image's edges.
void put_block(const TexelBlock& block, uint32_t column, uint32_t row, ByteImage& image);

/// Throws std::runtime_error if there are too few bytes.
ByteImage decode_texels(std::string_view bytes, ImageSize size, const BlockFormat& format);

}  // namespace glimmer
