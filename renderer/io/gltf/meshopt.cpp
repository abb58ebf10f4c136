#include "glimmer/io/gltf/meshopt.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>

#include <meshoptimizer.h>

namespace glimmer::gltf {
namespace {

using Decoder = int (*)(void* elements, size_t count, size_t stride, const unsigned char* bytes, size_t size);
using Filter = void (*)(void* elements, size_t count, size_t stride);

/// Turns luma, two chromas and alpha into RGBA. A marker bit above the alpha tells how many bits are in use.
template <class Level>
void undo_color_filter(void* elements, size_t count, size_t stride) {
  for (size_t index = 0; index < count; ++index) {
    std::array<Level, 4> levels{};
    char* const element = static_cast<char*>(elements) + index * stride;
    std::memcpy(levels.data(), element, stride);
    const int64_t full = (int64_t{1} << std::bit_width(levels[3] | 1u)) - 1;
    const int64_t luma = levels[0];
    const auto as_signed = [](Level level) {
      return int64_t{std::bit_cast<std::make_signed_t<Level>>(level)};
    };
    const int64_t orange = as_signed(levels[1]);
    const int64_t green = as_signed(levels[2]);
    const int64_t alpha = levels[3] & (full / 2);
    const std::array color{luma + orange - green, luma + green, luma - orange - green, 2 * alpha + alpha % 2};
    std::ranges::transform(color, levels.begin(), [&](int64_t level) {
      return static_cast<Level>(
          (std::clamp<int64_t>(level, 0, full) * std::numeric_limits<Level>::max() + full / 2) / full);
    });
    std::memcpy(element, levels.data(), stride);
  }
}

int decode_attributes(void* elements, size_t count, size_t stride, const unsigned char* bytes, size_t size) {
  if (size == 0 || bytes[0] != kMeshoptAttributesVersion1)
    return meshopt_decodeVertexBuffer(elements, count, stride, bytes, size);
  return decode_meshopt_attributes({bytes, size}, stride, {static_cast<uint8_t*>(elements), count * stride})
             ? 0
             : -1;
}

// The library only asserts its preconditions, so these two functions check them first.
Decoder decoder_for(const JsonView& mode, size_t count, size_t stride) {
  constexpr size_t kLargestStride = 256;
  const bool holds_indices = stride == 2 || stride == 4;
  if (mode.text() == "ATTRIBUTES" && stride > 0 && stride <= kLargestStride && stride % 4 == 0)
    return decode_attributes;
  if (mode.text() == "TRIANGLES" && holds_indices && count % 3 == 0) return meshopt_decodeIndexBuffer;
  if (mode.text() == "INDICES" && holds_indices) return meshopt_decodeIndexSequence;
  mode.fail("it is unknown, or does not suit the count and the stride");
}

Filter filter_for(const JsonView& filter, size_t stride) {
  const std::string_view name = filter.text("NONE");
  if (name == "NONE") return nullptr;
  if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) return meshopt_decodeFilterOct;
  if (name == "QUATERNION" && stride == 8) return meshopt_decodeFilterQuat;
  if (name == "EXPONENTIAL" && stride % 4 == 0) return meshopt_decodeFilterExp;
  if (name == "COLOR" && stride == 4) return undo_color_filter<uint8_t>;
  if (name == "COLOR" && stride == 8) return undo_color_filter<uint16_t>;
  filter.fail("it is unknown, or does not suit the stride");
}

}  // namespace

std::string decode_meshopt(const JsonView& compression, std::string_view compressed) {
  constexpr size_t kHighestRatio = 1024;  // Two bits for each byte of 256 equal elements.
  const size_t count = compression["count"].whole();
  const size_t stride = compression["byteStride"].whole();
  const Decoder decode = decoder_for(compression["mode"], count, stride);
  const Filter undo_filter = filter_for(compression["filter"], stride);
  if (count > compressed.size() * kHighestRatio / stride)
    compression.fail("it has too few bytes for its count");

  std::string elements(count * stride, '\0');
  const auto* bytes = reinterpret_cast<const unsigned char*>(compressed.data());
  if (decode(elements.data(), count, stride, bytes, compressed.size()) != 0)
    compression.fail("the compressed data is damaged");
  if (undo_filter) undo_filter(elements.data(), count, stride);
  return elements;
}

}  // namespace glimmer::gltf
