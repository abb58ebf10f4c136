// Both of OctoMap's formats list the nodes of an octree 16 levels deep, depth first. Its cells are those of
// a VoxelTree, with the map's origin at the root's centre.
#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/byte_reader.h"
#include "glimmer/io/import/decompress.h"
#include "glimmer/io/text.h"
#include "glimmer/io/voxels/voxels.h"
#include "glimmer/scene/voxel_tree.h"

namespace glimmer {
namespace {

struct MapHeader {
  bool is_binary = true;  ///< A .bt has two bits for a node, and an .ot a probability and perhaps a colour.
  bool has_colors = false;
  uint64_t node_count = 0;
  double resolution = 0.0;
};

/// Before version 1.0, a .bt began with its type, its resolution and its size as binary numbers.
MapHeader parse_old_map_header(ByteReader& reader) {
  constexpr std::string_view kType("\3\0\0\0", 4);
  if (!reader.rest().starts_with(kType)) reader.fail("this is not an OctoMap file");
  reader.take(kType.size());
  const auto resolution = reader.read<double>();
  return {.node_count = reader.read<uint32_t>(), .resolution = resolution};
}

/// Only LF ends a line: a CR after the last one is data.
std::string_view take_map_line(ByteReader& reader) {
  const size_t end = reader.rest().find('\n');
  if (end == std::string_view::npos) reader.fail("the file ends before its \"data\" line");
  return reader.take(end + 1);
}

MapHeader parse_map_header(ByteReader& reader) {
  if (!reader.rest().starts_with("# Octomap OcTree ")) return parse_old_map_header(reader);
  MapHeader header{.is_binary = take_map_line(reader).starts_with("# Octomap OcTree binary")};
  for (std::string_view key; key != "data";) {
    const ByteReader place = reader;
    std::string_view line = take_map_line(reader);
    key = take_word(line);
    const std::string_view value = take_word(line);
    if (key == "res") header.resolution = parse_number<double>(value).value_or(0.0);
    if (key == "size") {
      const std::optional<uint64_t> count = parse_number<uint64_t>(value);
      if (!count) place.fail("the size is " + excerpt(value) + ", which is not a count");
      header.node_count = *count;
    }
    if (key != "id" || header.is_binary) continue;
    header.has_colors = value == "ColorOcTree";
    if (!header.has_colors && value != "OcTree" && value != "OcTreeStamped" && value != "1")
      place.fail("a tree of type " + excerpt(value) + " cannot be read; save it as a .bt file");
  }
  return header;
}

class OctreeParser {
 public:
  OctreeParser(const ByteReader& reader, const MapHeader& header) : reader_(reader), header_(header) {}

  std::vector<Voxel> occupied_leaves(Import& import) && {
    constexpr uint8_t kRootLevel = 16;
    const Cube root{IVec3(INT16_MIN), kRootLevel};
    if (header_.node_count == 0) reader_.fail("the map is empty");
    header_.is_binary ? parse_binary_branch(root) : parse_full_node(root);
    if (node_count_ != header_.node_count) {
      const std::string cause =
          fmt::format("the tree has {} nodes, and its header says {}", node_count_, header_.node_count);
      if (header_.is_binary) reader_.fail(cause);  // As OctoMap does, which lets the other format pass.
      import.warn(cause);
    }
    if (has_nan_) import.warn("leaves whose probability is NaN are left out");
    if (voxels_.empty()) reader_.fail("no part of the map is occupied");
    return std::move(voxels_);
  }

 private:
  struct Cube {
    IVec3 corner;
    uint8_t level;

    Cube child(int index) const {
      const int half = 1 << (level - 1);
      return {corner + half * IVec3(index & 1, index >> 1 & 1, index >> 2), static_cast<uint8_t>(level - 1)};
    }
  };

  void check_divisible(const Cube& cube) const {
    if (cube.level == 0) reader_.fail("the tree is more than 16 levels deep");
  }

  void parse_binary_branch(const Cube& cube) {
    enum State : uint8_t { Unknown, Free, Occupied, Branch };
    check_divisible(cube);
    const auto states = reader_.read<uint16_t>();
    ++node_count_;
    for (int index = 0; index < 8; ++index) {
      const int state = states >> 2 * index & 3;
      node_count_ += state == Free || state == Occupied ? 1 : 0;
      if (state == Occupied) add_leaf(cube.child(index), Voxel().color);
      if (state == Branch) parse_binary_branch(cube.child(index));
    }
  }

  void parse_full_node(const Cube& cube) {
    const auto log_odds = reader_.read<float>();
    const auto color = header_.has_colors ? reader_.read<glm::vec<3, uint8_t>>() : glm::vec<3, uint8_t>(255);
    const auto children = reader_.read<uint8_t>();
    ++node_count_;
    if (children == 0) {
      has_nan_ |= std::isnan(log_odds);
      if (log_odds >= 0.0f) add_leaf(cube, {color.x, color.y, color.z});
      return;
    }
    check_divisible(cube);
    for (int index = 0; index < 8; ++index) {
      if ((children >> index & 1) != 0) parse_full_node(cube.child(index));
    }
  }

  void add_leaf(const Cube& cube, Rgba8 color) {
    if (cube.level > Voxel::kHighestLevel) reader_.fail("all of space is occupied");
    if (voxels_.size() == VoxelTree::kMostVoxels)
      reader_.fail(fmt::format("the map has more than {} occupied leaves", VoxelTree::kMostVoxels));
    voxels_.push_back({cube.corner, cube.level, color});
  }

  ByteReader reader_;
  MapHeader header_;
  std::vector<Voxel> voxels_;
  uint64_t node_count_ = 0;
  bool has_nan_ = false;
};

}  // namespace

void read_octomap(std::string_view bytes, Import& import) {
  ByteReader reader(bytes, import.path());
  const MapHeader header = parse_map_header(reader);
  if (!(header.resolution >= 1e-9 && header.resolution <= 1e9))
    throw FileError(import.path(), "header", "the resolution must be a number from 1e-9 to 1e9");
  std::vector<Voxel> voxels = OctreeParser(reader, header).occupied_leaves(import);
  MaterialParameters material = lambert(Vec3(1.0f));
  // To OctoMap, white means that a leaf has no colour.
  material.color_by_height =
      std::ranges::all_of(voxels, [](const Voxel& voxel) { return voxel.color == Voxel().color; });

  const auto tree = std::make_shared<const VoxelTree>(std::move(voxels));
  import.add_node({.name = without_gzip_extension(import.path()).stem(),
                   .transform = scaling(Vec3(static_cast<float>(header.resolution))),
                   .geometry = import.scene().geometries.push_back(std::make_shared<const Geometry>(tree)),
                   .material = import.builder().add_material("Map", material)});
}

}  // namespace glimmer
