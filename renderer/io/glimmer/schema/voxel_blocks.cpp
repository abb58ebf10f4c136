#include <map>

#include "glimmer/io/glimmer/schema/embedded.h"
#include "glimmer/scene/voxel_tree.h"

namespace glimmer::native {
namespace {

constexpr int32_t kHalfOfAllCells = 1 << Voxel::kHighestLevel;

struct Block {
  IVec3 lower;
  IVec3 upper;
  std::optional<Rgba8> color;  ///< Without one, it empties its cells.

  bool meets(IVec3 corner, int32_t side) const {
    return all(lessThan(lower, corner + side)) && all(greaterThan(upper, corner));
  }
  bool covers(IVec3 corner, int32_t side) const {
    return all(lessThanEqual(lower, corner)) && all(greaterThanEqual(upper, corner + side));
  }
};

Block read_block(const JsonView& row, std::span<const UVec3> palette) {
  std::array<double, 7> numbers{};
  row.read_in(numbers, {.lowest = -kHalfOfAllCells, .highest = INT32_MAX / 2, .whole = true});
  const IVec3 corner(numbers[0], numbers[1], numbers[2]);
  const IVec3 size(numbers[3], numbers[4], numbers[5]);
  if (any(lessThan(size, IVec3(1)))) row.fail("a block must be at least one cell wide");
  if (any(greaterThan(corner + size, IVec3(kHalfOfAllCells)))) row.fail("a block must end by cell 32767");
  if (numbers[6] == -1.0) return {corner, corner + size};
  if (numbers[6] < 0.0 || numbers[6] >= static_cast<double>(palette.size()))
    row.fail("its last number must be one of the palette's " + std::to_string(palette.size()) + ", or -1");
  const glm::vec<3, uint8_t> color(palette[static_cast<size_t>(numbers[6])]);
  return {corner, corner + size, Rgba8{color.r, color.g, color.b}};
}

/// Splits space as an octree does, until the last block to touch a cube covers it. A large block thus becomes
/// few voxels.
class BlockVoxelizer {
 public:
  /// One voxel for each block is not charged to the budget, so that any saved scene can be read back.
  BlockVoxelizer(const JsonView& object, SizeBudget& budget, size_t block_count)
      : object_(object), budget_(budget), block_count_(block_count) {}

  std::vector<Voxel> voxelize(std::span<const Block* const> last_first) && {
    voxelize_octants(IVec3(-kHalfOfAllCells), Voxel::kHighestLevel, last_first);
    return std::move(voxels_);
  }

 private:
  // NOLINTNEXTLINE(misc-no-recursion): 16 levels at most.
  void voxelize_octants(IVec3 origin, uint8_t level, std::span<const Block* const> last_first) {
    const int32_t side = 1 << level;
    steps_ += last_first.size();
    if (steps_ > (size_t{1} << 25) + 32 * block_count_)
      object_.fail("the blocks are too intricate to work out");
    std::vector<const Block*> within;
    for (int32_t octant = 0; octant < 8; ++octant) {
      const IVec3 corner = origin + side * IVec3(octant & 1, octant >> 1 & 1, octant >> 2);
      within.clear();
      for (const Block* block : last_first) {
        if (block->meets(corner, side)) within.push_back(block);
        if (block->covers(corner, side)) break;
      }
      if (within.empty()) continue;
      if (!within[0]->covers(corner, side)) {
        voxelize_octants(corner, level - 1, within);
      } else if (const std::optional<Rgba8> color = within[0]->color) {
        if (voxels_.size() >= block_count_) budget_.spend(1, object_);
        voxels_.push_back({corner, level, *color});
      }
    }
  }

  const JsonView& object_;
  SizeBudget& budget_;
  size_t block_count_;
  size_t steps_ = 0;
  std::vector<Voxel> voxels_;
};

}  // namespace

Geometry read_voxel_blocks(FieldReader& fields, const JsonView& object, SizeBudget& budget) {
  std::vector palette{UVec3(255)};
  fields.list("palette", palette, {0.0, 255.0});
  std::vector<Block> blocks;
  if (const std::optional<JsonView> rows = fields.take("blocks")) {
    for (const JsonView& row : rows->items()) blocks.push_back(read_block(row, palette));
  }
  fields.finish();

  std::vector<const Block*> last_first;
  last_first.reserve(blocks.size());
  for (size_t index = blocks.size(); index-- > 0;) last_first.push_back(&blocks[index]);
  return Geometry(
      std::make_shared<const VoxelTree>(BlockVoxelizer(object, budget, blocks.size()).voxelize(last_first)));
}

Json voxel_blocks_json(const VoxelTree& tree) {
  Json palette = Json::array();
  Json blocks = Json::array();
  std::map<uint32_t, int32_t> places;
  for (const Voxel& voxel : tree.voxels()) {
    const auto [entry, is_new] =
        places.try_emplace(std::bit_cast<uint32_t>(voxel.color), static_cast<int32_t>(places.size()));
    if (is_new) palette.push(Json::array({voxel.color.r, voxel.color.g, voxel.color.b}));
    const int32_t side = voxel.side();
    blocks.push(
        Json::array({voxel.corner.x, voxel.corner.y, voxel.corner.z, side, side, side, entry->second}));
  }
  Json fields = Json::object();
  fields.add("palette", std::move(palette));
  fields.add("blocks", std::move(blocks));
  return fields;
}

}  // namespace glimmer::native
