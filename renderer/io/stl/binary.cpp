#include <bit>
#include <cstring>

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/vertex_colors.h"
#include "glimmer/io/stl/solids.h"

namespace glimmer::stl {
namespace {

constexpr size_t kTitleSize = 80;
constexpr size_t kHeaderSize = kTitleSize + sizeof(uint32_t);
constexpr size_t kFacetSize = 50;  ///< A normal, three corners, and 16 spare bits.

template <class Value>
Value read_at(std::string_view bytes, size_t offset) {
  static_assert(std::endian::native == std::endian::little);
  Value value{};
  std::memcpy(static_cast<void*>(&value), bytes.data() + offset, sizeof(Value));
  return value;
}

size_t count_facets(std::string_view bytes, Import& import) {
  if (bytes.size() < kHeaderSize) throw FileError(import.path(), "it is too short to be a binary STL file");
  const size_t declared = read_at<uint32_t>(bytes, kTitleSize);
  const size_t present = (bytes.size() - kHeaderSize) / kFacetSize;
  if (declared > present) {
    throw FileError(
        import.path(), fmt::format("byte {}", bytes.size()),
        fmt::format("the file is truncated, or is not STL: it has {} of {} triangles", present, declared));
  }
  if (declared == 0) return present;  // Programs that write as they go leave the count out.
  if (declared < present) import.warn("the file goes on after its last triangle; the rest is ignored");
  return declared;
}

/// The spare bits may be a colour of five bits a channel, in one of two ways. Materialise's files say so in
/// their title, with a default colour, and clear the top bit. VisCAM's set it, and put blue lowest.
class Palette {
 public:
  explicit Palette(std::string_view title) {
    constexpr std::string_view kTag = "COLOR=";
    const size_t tag = title.substr(0, kTitleSize - sizeof(Rgba8)).find(kTag);
    is_materialise_ = tag != std::string_view::npos;
    if (!is_materialise_) return;
    const auto color = read_at<Rgba8>(title, tag + kTag.size());
    unmarked_ = decode_color(Vec3(color.r, color.g, color.b), 255.0f);
  }

  /// Zero is what a program writes that knows nothing of colour.
  bool is_color(uint16_t bits) const { return bits != 0 && (bits >> 15 == 0) == is_materialise_; }
  bool has_default() const { return is_materialise_; }

  Vec4 color(uint16_t bits) const {
    if (!is_color(bits)) return unmarked_;
    const Vec3 fields(bits & 31, bits >> 5 & 31, bits >> 10 & 31);
    return decode_color(is_materialise_ ? fields : Vec3(fields.z, fields.y, fields.x), 31.0f);
  }

 private:
  bool is_materialise_ = false;
  Vec4 unmarked_{plain_material(false).base_color, 1.0f};
};

}  // namespace

bool has_binary_length(std::string_view bytes) {
  return bytes.size() >= kHeaderSize &&
         bytes.size() == kHeaderSize + kFacetSize * read_at<uint32_t>(bytes, kTitleSize);
}

Mesh parse_binary(std::string_view bytes, Import& import) {
  const size_t count = count_facets(bytes, import);
  if (count > kNone / 3) throw FileError(import.path(), "it has too many triangles");
  const auto spare_bits = [&](size_t facet) {
    return read_at<uint16_t>(bytes, kHeaderSize + (facet + 1) * kFacetSize - sizeof(uint16_t));
  };
  const Palette palette(bytes.substr(0, kTitleSize));
  bool has_colors = palette.has_default();

  Mesh mesh;
  mesh.positions.reserve(3 * count);
  mesh.triangles.reserve(count);
  for (uint32_t facet = 0; facet < count; ++facet) {
    for (size_t corner = 1; corner <= 3; ++corner) {
      mesh.positions.push_back(
          read_at<Vec3>(bytes, kHeaderSize + facet * kFacetSize + corner * sizeof(Vec3)));
    }
    mesh.triangles.push_back(3 * facet + UVec3(0, 1, 2));
    has_colors |= palette.is_color(spare_bits(facet));
  }
  for (size_t facet = 0; has_colors && facet < count; ++facet) {
    mesh.colors.insert(mesh.colors.end(), 3, palette.color(spare_bits(facet)));
  }
  return mesh;
}

}  // namespace glimmer::stl
