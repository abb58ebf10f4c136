// A grid is one block of memory whose nodes point to their children by offsets. None is trusted here.
#include <fmt/format.h>

#include "glimmer/io/import/decompress.h"
#include "glimmer/io/volumes/catalog.h"
#include "glimmer/io/volumes/scalars.h"

namespace glimmer {
namespace {

enum class NanoType : uint8_t { Float = 1, Double = 2, Fp4 = 13, Fp8 = 14, Fp16 = 15, FpN = 16 };
enum class NanoCodec : uint8_t { None, Zip, Blosc };

/// Offsets in the block, in version 32.
constexpr size_t kNanoVersion = 16;
constexpr size_t kNanoGridSize = 32;
constexpr size_t kNanoName = 40;
constexpr size_t kNanoMap = 296;
constexpr size_t kNanoClass = 632;
constexpr size_t kNanoType = 636;
constexpr size_t kNanoTree = 672;
constexpr size_t kNanoRootOffset = kNanoTree + 24;  ///< Holds the root's distance from the tree.

constexpr uint32_t kNanoLevelSet = 1;  ///< A class of grid.

std::optional<NanoType> to_nano_type(uint32_t code) {
  using enum NanoType;
  for (const NanoType type : {Float, Double, Fp4, Fp8, Fp16, FpN}) {
    if (code == static_cast<uint32_t>(type)) return type;
  }
  return std::nullopt;
}

void check_nano_version(ByteReader& reader) {
  const uint32_t major = reader.read<uint32_t>() >> 21;
  if (major != 32) reader.fail(fmt::format("its format's version is {}, and only 32 can be read", major));
}

glm::dmat4 read_nano_transform(const ByteReader& grid) {
  ByteReader doubles = grid.after(kNanoMap + 88);  // The same comes first as floats.
  glm::dmat4 matrix(transpose(doubles.read<glm::dmat3>()));
  matrix[3] = {doubles.after(sizeof(glm::dmat3)).read<glm::dvec3>(), 1.0};
  return matrix;
}

/// Offsets in the root and in each slot of its table, which depend on the size of a value.
struct NanoRootLayout {
  static constexpr size_t kSlotCount = 24;
  static constexpr size_t kSlotSize = 32;

  size_t background;
  size_t table;
  size_t value_in_slot;
};

constexpr NanoRootLayout kRootOfFloats{28, 64, 20};
constexpr NanoRootLayout kRootOfDoubles{32, 96, 24};

class NanoTreeParser {
 public:
  NanoTreeParser(const ByteReader& grid, NanoType type)
      : type_(type),
        scalar_(type == NanoType::Double ? kScalar<double> : kScalar<float>),
        root_(grid.after(kNanoTree).after(grid.after(kNanoRootOffset).read<uint64_t>())),
        unvisited_(grid.rest().size()),
        field_(read_nano_transform(grid), value_at(root_, root_layout().background),
               grid.after(kNanoClass).read<uint32_t>() == kNanoLevelSet) {}

  SparseField parse() && {
    ByteReader table = root_.after(root_layout().table);
    for (auto count = root_.after(NanoRootLayout::kSlotCount).read<uint32_t>(); count > 0; --count) {
      ByteReader slot = table.take_part(NanoRootLayout::kSlotSize);
      const float value = value_at(slot, root_layout().value_in_slot);
      const auto key = slot.read<uint64_t>();  // 21 bits for each axis.
      const glm::ivec3 origin(UVec3(key >> 42, key >> 21, key) * static_cast<uint32_t>(kVdbUpper.side()));
      SparseField::check_root_slot(origin, slot);
      if (const auto child = slot.read<uint64_t>(); child != 0) {
        parse_branch(root_.after(child), origin, kVdbUpper);
      } else {
        field_.add_tile(origin, kVdbUpper.side(), value, slot.read<uint32_t>() != 0);
      }
    }
    return std::move(field_);
  }

 private:
  bool is_wide() const { return type_ == NanoType::Double; }
  NanoRootLayout root_layout() const { return is_wide() ? kRootOfDoubles : kRootOfFloats; }

  float value_at(const ByteReader& reader, size_t offset) const {
    return scalar_.decode(reader.after(offset).take(scalar_.size));
  }

  /// Nodes that shared their children could make a small file take any time.
  void note_visit(const ByteReader& start, const ByteReader& end) {
    const size_t size = end.position() - start.position();
    if (size > unvisited_) start.fail("the grid is damaged: its nodes overlap");
    unvisited_ -= size;
  }

  void parse_branch(const ByteReader& node, glm::ivec3 origin, const VdbLevel& level) {
    ByteReader reader = node.after(32);  // Its bounds and flags.
    const VdbMask active = VdbMask::read(reader, level);
    const VdbMask children = VdbMask::read(reader, level);
    reader.take(32);  // Statistics.
    ByteReader table = reader.take_part(level.slots() * sizeof(uint64_t));
    note_visit(node, reader);
    for (uint32_t slot = 0; slot < level.slots(); ++slot) {
      const glm::ivec3 corner = origin + level.offset(slot);
      if (!children[slot]) {
        field_.add_tile(corner, level.slot_side, scalar_.decode(table.take(sizeof(uint64_t))), active[slot]);
      } else if (level.slot_side == kVdbLower.side()) {
        parse_branch(node.after(table.read<uint64_t>()), corner, kVdbLower);
      } else {
        parse_leaf(node.after(table.read<uint64_t>()), corner);
      }
    }
  }

  void parse_leaf(const ByteReader& node, glm::ivec3 origin) {
    ByteReader reader = node.after(15);  // Its bounds.
    const auto flags = reader.read<uint8_t>();
    const VdbMask active = VdbMask::read(reader, kVdbLeaf);
    const bool is_quantised = type_ >= NanoType::Fp4;
    field_.add_leaf(origin, is_quantised ? read_quantised(reader, flags) : read_plain(reader), active);
    note_visit(node, reader);
  }

  std::vector<float> read_plain(ByteReader& reader) const {
    reader.take(is_wide() ? 48 : 16);  // Statistics, and padding.
    return scalar_.decode_all(reader.take(size_t{kVdbLeaf.slots()} * scalar_.size));
  }

  std::vector<float> read_quantised(ByteReader& reader, uint8_t flags) const {
    const uint32_t bits = type_ == NanoType::FpN
                              ? 1u << (flags >> 5)
                              : 4u << (static_cast<int>(type_) - static_cast<int>(NanoType::Fp4));
    if (bits > 16) reader.fail(fmt::format("the grid is damaged: a leaf has {} bits for a value", bits));
    const auto lowest = reader.read<float>();
    const auto step = reader.read<float>();
    reader.take(8);  // Statistics.
    std::vector<float> values;
    values.reserve(kVdbLeaf.slots());
    while (values.size() < kVdbLeaf.slots()) {
      const auto codes = reader.read<uint32_t>();
      for (uint32_t shift = 0; shift < 32; shift += bits)
        values.push_back(static_cast<float>(codes >> shift & ((1u << bits) - 1)) * step + lowest);
    }
    return values;
  }

  NanoType type_;
  ScalarType scalar_;
  ByteReader root_;
  size_t unvisited_;
  SparseField field_;
};

/// Packed data comes in pieces, each after its length.
SparseField read_nano_grid(ByteReader stored, uint64_t size, NanoType type, NanoCodec codec) {
  if (codec == NanoCodec::None) return NanoTreeParser(stored, type).parse();
  std::string bytes;
  while (bytes.size() < size) {
    const ByteReader piece = stored.take_part(stored.read<uint64_t>());
    std::string unpacked = (codec == NanoCodec::Zip ? decompress_deflate(piece, size - bytes.size())
                                                    : decompress_blosc(piece, size - bytes.size()));
    if (bytes.empty()) std::swap(bytes, unpacked);  // Most grids are one piece, which need not be copied.
    bytes += unpacked;
  }
  return NanoTreeParser({bytes, stored.path(), " of the unpacked grid"}, type).parse();
}

CatalogEntry to_nano_entry(std::string_view name, uint32_t type_code, const ByteReader& stored, uint64_t size,
                           NanoCodec codec) {
  constexpr uint64_t kLargest = 16 * Cells::kMostValues;
  if (size < kNanoTree || size > kLargest)
    stored.fail(fmt::format("a grid has {} bytes, and must have from {} to {}", size, kNanoTree, kLargest));
  CatalogEntry entry{std::string(name.substr(0, name.find('\0')))};
  if (const std::optional<NanoType> type = to_nano_type(type_code))
    entry.read = [stored, size, type = *type, codec] { return read_nano_grid(stored, size, type, codec); };
  return entry;
}

/// A header, a description of each grid, and then the grids.
void list_nano_segment(ByteReader& file, Catalog& catalog) {
  constexpr size_t kDescriptionSize = 176;
  constexpr size_t kTypeOffset = 32;
  constexpr size_t kNameLengthOffset = 136;
  file.take(sizeof(uint64_t));  // The signature.
  check_nano_version(file);
  const auto count = file.read<uint16_t>();
  const auto codec = file.read<uint16_t>();
  if (codec > 2) file.fail(fmt::format("it is packed in way {}, and only zip and Blosc can be read", codec));
  std::vector<std::pair<ByteReader, std::string_view>> descriptions;
  for (uint32_t index = 0; index < count; ++index) {
    const ByteReader description = file.take_part(kDescriptionSize);
    descriptions.emplace_back(description, file.take(description.after(kNameLengthOffset).read<uint32_t>()));
  }
  for (auto& [description, name] : descriptions) {
    const auto type = description.after(kTypeOffset).read<uint32_t>();
    const auto size = description.read<uint64_t>();
    const ByteReader stored = file.take_part(description.read<uint64_t>());
    catalog.push_back(to_nano_entry(name, type, stored, size, static_cast<NanoCodec>(codec)));
  }
}

/// Since 32.6, a file may be no more than the blocks.
void list_bare_nano_grid(ByteReader& file, Catalog& catalog) {
  ByteReader version = file.after(kNanoVersion);
  check_nano_version(version);
  const auto size = file.after(kNanoGridSize).read<uint64_t>();
  const ByteReader grid = file.take_part(size);
  catalog.push_back(to_nano_entry(grid.after(kNanoName).take(kNanoMap - kNanoName),
                                  grid.after(kNanoType).read<uint32_t>(), grid, size, NanoCodec::None));
}

}  // namespace

Catalog list_nanovdb_grids(ByteReader file) {
  Catalog catalog;
  while (!file.rest().empty()) {
    const std::string_view signature = file.rest().substr(0, 8);
    if (signature == "NanoVDB1") {
      list_bare_nano_grid(file, catalog);
    } else if (signature == "NanoVDB0" || signature == "NanoVDB2") {
      list_nano_segment(file, catalog);
    } else {
      file.fail(catalog.empty() ? "this is not a NanoVDB file"
                                : "what follows the last grid is not NanoVDB's");
    }
  }
  return catalog;
}

}  // namespace glimmer
