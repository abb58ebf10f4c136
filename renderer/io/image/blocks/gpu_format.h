// What the containers of GPU textures share. Only the largest level of a file's first image is read.
#pragma once

#include <cstring>
#include <span>
#include <stdexcept>
#include <variant>

#include "glimmer/io/image/blocks/blocks.h"
#include "glimmer/io/image/blocks/plain_texels.h"

namespace glimmer {

using GpuFormat = std::variant<BlockFormat, PackedFormat, FloatFormat>;

/// The codes from `first` to `last` differ only in whether they call their texels sRGB, or leave that open.
struct GpuFormatCodes {
  uint32_t first;
  uint32_t last;
  GpuFormat format;
};

inline GpuFormat find_gpu_format(std::span<const GpuFormatCodes> known, uint32_t code) {
  for (const auto& [first, last, format] : known) {
    if (code >= first && code <= last) return format;
  }
  throw std::runtime_error("its texels are in format " + std::to_string(code) +
                           ", which cannot be read; convert it to PNG or EXR");
}

inline size_t stored_size(ImageSize size, const GpuFormat& format) {
  const ImageSize units = std::holds_alternative<BlockFormat>(format) ? size_in_blocks(size) : size;
  return units.pixel_count() * std::visit([](const auto& any) { return size_t{any.bytes}; }, format);
}

inline AnyImage decode_gpu_format(std::string_view bytes, ImageSize size, const GpuFormat& format) {
  return std::visit([&](const auto& any) -> AnyImage { return decode_texels(bytes, size, any); }, format);
}

inline std::string_view checked_range(std::string_view bytes, uint64_t offset, uint64_t length) {
  if (offset > bytes.size() || length > bytes.size() - offset)
    throw std::runtime_error("the image is truncated");
  return bytes.substr(offset, length);
}

template <class Record>
Record record_at(std::string_view bytes, uint64_t offset) {
  Record record;
  checked_range(bytes, offset, sizeof(Record)).copy(reinterpret_cast<char*>(&record), sizeof(Record));
  return record;
}

}  // namespace glimmer
