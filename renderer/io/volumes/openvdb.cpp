// A grid is its metadata, its transform, the shape of its tree with the tiles, and then its leaves' values.
#include <map>

#include <fmt/format.h>

#include "glimmer/io/import/decompress.h"
#include "glimmer/io/text.h"
#include "glimmer/io/volumes/catalog.h"
#include "glimmer/io/volumes/scalars.h"

namespace glimmer {
namespace {

/// How a grid's numbers are written.
struct VdbEncoding {
  enum Flag : uint8_t { Zip = 1, OnlyActive = 2, Blosc = 4 };

  ScalarType single;
  ScalarType in_arrays;
  uint32_t flags = 0;
};

std::optional<VdbEncoding> to_vdb_encoding(std::string_view type) {
  if (type == "Tree_float_5_4_3") return {{kScalar<float>, kScalar<float>}};
  if (type == "Tree_float_5_4_3_HalfFloat") return {{kScalar<float>, kScalar<Half>}};
  if (type == "Tree_double_5_4_3") return {{kScalar<double>, kScalar<double>}};
  if (type == "Tree_double_5_4_3_HalfFloat") return {{kScalar<double>, kScalar<Half>}};
  if (type == "Tree_half_5_4_3" || type == "Tree_half_5_4_3_HalfFloat")
    return {{kScalar<Half>, kScalar<Half>}};
  return std::nullopt;
}

/// Returns the value of "class".
std::string_view read_vdb_metadata(ByteReader& reader) {
  std::string_view grid_class;
  for (auto count = reader.read<uint32_t>(); count > 0; --count) {
    const std::string_view name = reader.read_string();
    reader.read_string();  // The type.
    const std::string_view value = reader.read_string();
    if (name == "class") grid_class = value;
  }
  return grid_class;
}

glm::dmat4 read_vdb_transform(ByteReader& reader) {
  const std::string_view kind = reader.read_string();
  if (kind == "AffineMap" || kind == "UnitaryMap") return reader.read<glm::dmat4>();
  const bool only_scales = kind == "ScaleMap" || kind == "UniformScaleMap";
  if (!only_scales && kind != "ScaleTranslateMap" && kind != "UniformScaleTranslateMap" &&
      kind != "TranslationMap")
    reader.fail("a transform of type " + excerpt(kind) +
                " cannot be read; resample the grid to a linear one");
  glm::dmat4 matrix(1.0);
  if (!only_scales) matrix[3] = {reader.read<glm::dvec3>(), 1.0};
  if (kind == "TranslationMap") return matrix;
  for (int axis = 0; axis < 3; ++axis) matrix[axis][axis] = reader.read<double>();
  reader.take(4 * sizeof(glm::dvec3));  // These follow from the scale.
  return matrix;
}

struct VdbGridHeader {
  uint32_t flags;
  bool is_level_set;
  glm::dmat4 to_world;
};

VdbGridHeader read_vdb_grid_header(ByteReader& reader) {
  return {reader.read<uint32_t>(), read_vdb_metadata(reader) == "level set", read_vdb_transform(reader)};
}

class VdbTreeParser {
 public:
  VdbTreeParser(ByteReader& reader, const VdbEncoding& encoding, const VdbGridHeader& header)
      : reader_(reader),
        encoding_(encoding),
        background_(read_background()),
        field_(header.to_world, background_, header.is_level_set) {}

  SparseField parse() && {
    const auto counts = reader_.read<glm::uvec2>();
    for (uint32_t tile = 0; tile < counts.x; ++tile) {
      const glm::ivec3 origin = read_root_slot();
      const float value = read_single();
      field_.add_tile(origin, kVdbUpper.side(), value, reader_.read<uint8_t>() != 0);
    }
    for (uint32_t child = 0; child < counts.y; ++child) parse_branch(read_root_slot(), kVdbUpper);
    for (const glm::ivec3 origin : leaves_) {
      const VdbMask active = VdbMask::read(reader_, kVdbLeaf);
      field_.add_leaf(origin, read_slots(kVdbLeaf, active), active);
    }
    return std::move(field_);
  }

 private:
  float read_single() { return encoding_.single.decode(reader_.take(encoding_.single.size)); }

  float read_background() {
    if (reader_.read<int32_t>() != 1) reader_.fail("the grid is damaged: its tree should have one buffer");
    return read_single();
  }

  glm::ivec3 read_root_slot() {
    const auto origin = reader_.read<glm::ivec3>();
    SparseField::check_root_slot(origin, reader_);
    return origin;
  }

  void parse_branch(glm::ivec3 origin, const VdbLevel& level) {
    const VdbMask children = VdbMask::read(reader_, level);
    const VdbMask active = VdbMask::read(reader_, level);
    const std::vector<float> tiles = read_slots(level, active);
    for (uint32_t slot = 0; slot < level.slots(); ++slot) {
      const glm::ivec3 corner = origin + level.offset(slot);
      if (!children[slot]) {
        field_.add_tile(corner, level.slot_side, tiles[slot], active[slot]);
      } else if (level.slot_side == kVdbLower.side()) {
        parse_branch(corner, kVdbLower);
      } else {
        VdbMask::read(reader_, kVdbLeaf);  // It comes again with the values.
        leaves_.push_back(corner);
      }
    }
  }

  /// If the inactive slots have no more than two values between them, they are left out of the array.
  std::vector<float> read_slots(const VdbLevel& level, VdbMask active) {
    enum Inactive : uint8_t { Background, Negated, One, NegatedOrBackground, OneOrBackground, Two, Many };
    const auto kind = reader_.read<uint8_t>();
    if (kind > Many) reader_.fail(fmt::format("the grid is damaged: a node is packed in way {}", kind));
    std::array inactive{kind == Background ? background_ : -background_, background_};
    if (kind == One || kind == OneOrBackground || kind == Two) inactive[0] = read_single();
    if (kind == Two) inactive[1] = read_single();
    const bool has_choice = kind >= NegatedOrBackground && kind <= Two;
    const VdbMask choice = has_choice ? VdbMask::read(reader_, level) : VdbMask();
    if (kind == Many || (encoding_.flags & VdbEncoding::OnlyActive) == 0) return read_array(level.slots());

    uint32_t active_count = 0;
    for (const char byte : active.bytes) active_count += std::popcount(static_cast<uint8_t>(byte));
    const std::vector<float> stored = read_array(active_count);
    std::vector<float> values(level.slots());
    for (uint32_t slot = 0, next = 0; slot < level.slots(); ++slot)
      values[slot] = active[slot] ? stored[next++] : inactive[has_choice && choice[slot] ? 1 : 0];
    return values;
  }

  std::vector<float> read_array(uint32_t count) {
    const ScalarType& type = encoding_.in_arrays;
    const size_t size = size_t{count} * type.size;
    // Where values are narrowed as they are saved, an empty array does not even get a length.
    if (count == 0 && type.size < encoding_.single.size) return {};
    if ((encoding_.flags & (VdbEncoding::Zip | VdbEncoding::Blosc)) == 0)
      return type.decode_all(reader_.take(size));

    const auto length = reader_.read<int64_t>();  // Negated if packing would not have helped.
    if (length == -static_cast<int64_t>(size)) return type.decode_all(reader_.take(size));
    const ByteReader packed = reader_.take_part(length);
    const std::string bytes = (encoding_.flags & VdbEncoding::Blosc) != 0 ? decompress_blosc(packed, size)
                                                                          : decompress_deflate(packed, size);
    if (bytes.size() != size) packed.fail("the grid is damaged: a node has the wrong number of values");
    return type.decode_all(bytes);
  }

  ByteReader& reader_;
  VdbEncoding encoding_;
  float background_;
  SparseField field_;
  std::vector<glm::ivec3> leaves_;
};

/// `owner` is where the tree is, if the grid is an instance of another. Otherwise it follows the header.
SparseField read_vdb_grid(ByteReader& reader, VdbEncoding encoding, std::optional<ByteReader> owner) {
  const VdbGridHeader header = read_vdb_grid_header(reader);
  encoding.flags = owner ? read_vdb_grid_header(*owner).flags : header.flags;
  return VdbTreeParser(owner ? *owner : reader, encoding, header).parse();
}

/// Returns whether each grid says where it ends. Those that were written to a stream do not.
bool read_vdb_file_header(ByteReader& file) {
  constexpr uint32_t kOldest = 222;
  constexpr uint32_t kNewest = 225;
  constexpr size_t kUuidSize = 36;
  if (!file.rest().starts_with(" BDV")) file.fail("this is not an OpenVDB file");
  file.take(sizeof(int64_t));
  const auto version = file.read<uint32_t>();
  if (version < kOldest || version > kNewest)
    file.fail(
        fmt::format("its format's version is {}, and only {} to {} can be read", version, kOldest, kNewest));
  file.take(2 * sizeof(uint32_t));  // The library's version.
  const bool has_offsets = file.read<uint8_t>() != 0;
  file.take(kUuidSize);
  read_vdb_metadata(file);
  return has_offsets;
}

}  // namespace

Catalog list_openvdb_grids(ByteReader file) {
  const bool has_offsets = read_vdb_file_header(file);
  Catalog catalog;
  std::map<std::string_view, std::pair<ByteReader, std::optional<VdbEncoding>>> trees;
  for (auto count = file.read<uint32_t>(); count > 0; --count) {
    const std::string_view name = file.read_string();  // Namesakes are numbered, after a record separator.
    std::optional<VdbEncoding> encoding = to_vdb_encoding(file.read_string());
    std::optional<ByteReader> owner;
    if (const std::string_view parent = file.read_string(); !parent.empty()) {
      if (!trees.contains(parent))
        file.fail("a grid is an instance of " + excerpt(parent) + ", which is missing");
      std::tie(owner, encoding) = trees.at(parent);
    }
    const uint64_t end = file.read<std::array<uint64_t, 3>>().back();
    if (has_offsets && end < file.position()) file.fail("the file is damaged: a grid ends before it starts");
    const ByteReader grid = has_offsets ? file.take_part(end - file.position()) : file;
    if (!owner) trees.try_emplace(name, grid, encoding);
    catalog.push_back({std::string(name.substr(0, name.find('\x1E')))});
    if (encoding) {
      catalog.back().read = [grid, encoding = *encoding, owner] {
        ByteReader reader = grid;
        return read_vdb_grid(reader, encoding, owner);
      };
    }
    if (has_offsets || count == 1) continue;
    // The next grid can only be found by reading this one.
    if (!encoding) break;
    if (owner) {
      read_vdb_grid_header(file);
    } else {
      read_vdb_grid(file, *encoding, owner);
    }
  }
  return catalog;
}

}  // namespace glimmer
