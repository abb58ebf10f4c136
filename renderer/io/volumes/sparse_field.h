// What OpenVDB and NanoVDB share: a tree whose upper nodes hold 32³ slots, its lower ones 16³, and its
// leaves 8³ cells. A slot holds a child or a tile, which is one value throughout. z runs fastest.
#pragma once

#include <glm/mat4x4.hpp>

#include "glimmer/io/import/byte_reader.h"
#include "glimmer/io/volumes/grids.h"

namespace glimmer {

struct VdbLevel {
  uint32_t bits;  ///< Of a slot's place along one axis.
  int32_t slot_side;

  constexpr uint32_t slots() const { return 1u << 3 * bits; }
  constexpr int32_t side() const { return slot_side << bits; }
  glm::ivec3 offset(uint32_t slot) const {
    return slot_side * glm::ivec3(UVec3(slot >> 2 * bits, slot >> bits, slot) & ((1u << bits) - 1));
  }
};

inline constexpr VdbLevel kVdbLeaf{3, 1};
inline constexpr VdbLevel kVdbLower{4, kVdbLeaf.side()};
inline constexpr VdbLevel kVdbUpper{5, kVdbLower.side()};

/// A bit for each slot of a node.
struct VdbMask {
  std::string_view bytes;

  static VdbMask read(ByteReader& reader, const VdbLevel& level) { return {reader.take(level.slots() / 8)}; }
  bool operator[](uint32_t slot) const { return (bytes[slot / 8] >> slot % 8 & 1) != 0; }
};

/// Gathers a tree's leaves and tiles, since its extent is known only at the end.
class SparseField {
 public:
  /// `to_world` takes a cell's indices to its centre. A level set's values are distances from its surface.
  SparseField(const glm::dmat4& to_world, float background, bool is_level_set);

  /// Fails unless a child or a tile of the root can start here.
  static void check_root_slot(glm::ivec3 origin, const ByteReader& place);

  void add_leaf(glm::ivec3 origin, std::span<const float> values, VdbMask active);
  void add_tile(glm::ivec3 origin, int32_t side, float value, bool active);

  /// Covers the cells above zero and one more all round, in which they fade. With none, it is one empty cell.
  Grid to_grid(Import& import, DVec3 origin = DVec3(0.0)) const;

  /// What the grid should be relative to.
  DVec3 origin() const;

 private:
  struct Leaf {
    glm::ivec3 origin;
    std::array<float, kVdbLeaf.slots()> densities;
  };
  struct Tile {
    glm::ivec3 origin;
    int32_t side;
    float density;
  };

  float to_density(float value, bool active);
  void cover(glm::ivec3 origin, int32_t side);
  void count_cells(uint64_t count);
  void check_tile_share() const;

  glm::dmat4 to_world_;
  float background_;
  bool is_level_set_;
  float cell_side_;
  std::vector<Leaf> leaves_;
  std::vector<Tile> tiles_;
  glm::ivec3 lower_{INT32_MAX};
  glm::ivec3 upper_{INT32_MIN};
  uint64_t cell_count_ = 0;
  InvalidValues lost_;
};

}  // namespace glimmer
