// A sparse voxel octree as plain data, stored two levels to a node. The device reads these very records.
// Its unit of length is the side of its smallest possible voxel, a cell.
#pragma once

#include <glm/ext/vector_int3_sized.hpp>

#include "glimmer/math/bounds.h"
#include "glimmer/math/color.h"

namespace glimmer {

using IVec3 = glm::ivec3;

/// A cube of 2^level cells a side.
struct Voxel {
  static constexpr uint8_t kHighestLevel = 15;

  glm::i16vec3 corner{0};  ///< The lowest; a multiple of the side.
  uint8_t level = 0;
  Rgba8 color{255, 255, 255};  ///< In sRGB. It multiplies the base colour. Alpha is unused.

  bool operator==(const Voxel&) const = default;

  GLIMMER_HD int32_t side() const { return 1 << level; }
  GLIMMER_HD Vec3 linear_color() const { return srgb_to_linear(Vec3(color.r, color.g, color.b) / 255.0f); }
  GLIMMER_HD Bounds bounds() const { return {Vec3(corner), Vec3(IVec3(corner) + side())}; }
};
static_assert(sizeof(Voxel) == 12);

/// One of a voxel's six sides. Faces are a tree's primitives.
struct VoxelFace {
  static constexpr uint32_t kCount = 6;

  uint32_t voxel;
  uint32_t axis;
  bool is_upper;

  GLIMMER_HD static VoxelFace of_primitive(uint32_t primitive) {
    return {primitive / kCount, primitive % kCount / 2, primitive % 2 != 0};
  }

  GLIMMER_HD uint32_t primitive() const { return kCount * voxel + 2 * axis + (is_upper ? 1 : 0); }
  GLIMMER_HD Vec3 normal() const { return with_component(Vec3(0.0f), axis, is_upper ? 1.0f : -1.0f); }

  /// This side of a box.
  GLIMMER_HD Bounds of(const Bounds& box) const {
    const float plane = component(is_upper ? box.upper : box.lower, axis);
    return {with_component(box.lower, axis, plane), with_component(box.upper, axis, plane)};
  }
};

/// 4 x 4 x 4 slots, each empty, filled by a voxel, or a branch. They are in Morton order, so that a byte of a
/// mask is an octant.
struct alignas(32) VoxelNode {
  uint64_t filled = 0;
  uint64_t branches = 0;
  uint32_t first_child = 0;
  uint32_t parent = 0;
  uint32_t first_voxel = 0;
  uint32_t whole_octants = 0;  ///< A bit for each octant that is one voxel.

  /// Which slot holds `place`, counted from the root's corner, if a slot is 2^level cells a side.
  GLIMMER_HD static uint32_t slot_of(UVec3 place, uint32_t level) {
    const auto spread = [level](uint32_t value) { return (value >> level & 3u) * 5u & 9u; };
    return spread(place.x) | spread(place.y) << 1 | spread(place.z) << 2;
  }

  GLIMMER_HD bool is_filled(uint32_t slot) const { return (filled >> slot & 1u) != 0; }
  GLIMMER_HD bool is_branch(uint32_t slot) const { return (branches >> slot & 1u) != 0; }
  GLIMMER_HD uint32_t child(uint32_t slot) const { return first_child + count_below(branches, slot); }

  GLIMMER_HD uint32_t voxel(uint32_t slot) const {
    const uint32_t octant_bit = 1u << slot / 8;
    const uint32_t first_slot = (whole_octants & octant_bit) != 0 ? slot & ~7u : slot;
    return first_voxel + count_below(filled, first_slot) - 7 * count_bits(whole_octants & (octant_bit - 1));
  }

  GLIMMER_HD static uint32_t count_below(uint64_t mask, uint32_t slot) {
    const uint64_t below = mask & ((uint64_t{1} << slot) - 1);
    return count_bits(static_cast<uint32_t>(below)) + count_bits(static_cast<uint32_t>(below >> 32));
  }
};

/// Where a tree lies among the cells.
struct VoxelFrame {
  IVec3 origin{0};          ///< The root's lowest corner.
  uint32_t root_level = 0;  ///< The root's slots are 2^root_level cells a side.
  IVec3 lower{0};           ///< The voxels lie from here...
  IVec3 upper{0};           ///< ...up to but not including here.

  GLIMMER_HD Bounds bounds() const { return {Vec3(lower), Vec3(upper)}; }

  GLIMMER_HD bool contains(IVec3 cell) const {
    return cell.x >= lower.x && cell.y >= lower.y && cell.z >= lower.z && cell.x < upper.x &&
           cell.y < upper.y && cell.z < upper.z;
  }
};

struct VoxelTreeView {
  VoxelFrame frame;
  const VoxelNode* nodes = nullptr;  ///< The root comes first.
  const Voxel* voxels = nullptr;

  /// The voxel that fills a cell; kNone if it is empty.
  GLIMMER_HD uint32_t find(IVec3 cell) const {
    if (!frame.contains(cell)) return kNone;
    const VoxelNode* node = nodes;
    for (uint32_t level = frame.root_level;; level -= 2) {
      const uint32_t slot = VoxelNode::slot_of(UVec3(cell - frame.origin), level);
      if (!node->is_branch(slot)) return node->is_filled(slot) ? node->voxel(slot) : kNone;
      node = nodes + node->child(slot);
    }
  }
};

}  // namespace glimmer
