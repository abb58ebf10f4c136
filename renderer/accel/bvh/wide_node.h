// The compressed 8-wide node, after Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs
// Through Compressed Wide BVHs" (2017), with its own encoding of planes and contents.
#pragma once

#include <array>

#include "glimmer/math/bounds.h"

namespace glimmer {

inline constexpr uint32_t kSlotCount = 8;
inline constexpr uint32_t kMaxLeavesInSlot = 3;
/// No tree has more levels of nodes than this, which bounds the traversal stack.
inline constexpr uint32_t kMaxTreeDepth = 31;

/// How far a box is widened, for each unit of distance from the ray's origin, so that rounding in the box and
/// triangle tests can never hide a hit. Together they err by at most 20 roundoffs.
inline constexpr float kBoxMargin = 32.0f * kRoundoff;

/// Eight slots, each of them empty, another node, or up to three leaves.
///
/// A slot's box is six planes, each at origin + cell * coordinate. A coordinate is stored as one byte: the
/// second byte of a float whose first is 0x43, which gives values from 128 to 510. Traversal so decodes two
/// planes with one byte shuffle and one shift, and converts no integers.
struct alignas(16) WideNode {
  Vec3 origin;
  /// Bit s: slot s is a node. Bits 8 + 3s and the two above: the leaves in slot s.
  uint32_t contents;
  /// A node's children are consecutive, in the order of their bits, and so are its leaves.
  uint32_t first_child;
  uint32_t first_leaf;
  /// The cell's size. x is the upper half of a float, y is the lower half shifted up.
  uint32_t cell_xy;
  float cell_z;
  /// [axis][s] has the bytes: lower plane of slot s, upper of s, lower of slot s + 4, upper of s + 4.
  std::array<std::array<uint32_t, kSlotCount / 2>, 3> planes;

  /// y's bits stay behind as the low digits of x; the encoder allows for that.
  GLIMMER_HD Vec3 cell() const { return {float_from_bits(cell_xy), float_from_bits(cell_xy << 16), cell_z}; }
};
static_assert(sizeof(WideNode) == 80);

/// The bits of WideNode::contents that say which slots are nodes.
inline constexpr uint32_t kChildBits = 0xFFu;
/// The first bytes of two coordinates, which are not stored.
inline constexpr uint32_t kPlaneHighBytes = 0x43004300u;

GLIMMER_HD constexpr uint32_t leaf_bits(uint32_t slot, uint32_t count) {
  return ((1u << count) - 1) << (kSlotCount + kMaxLeavesInSlot * slot);
}

/// Every bit of WideNode::contents that can belong to a slot.
GLIMMER_HD constexpr uint32_t slot_bits(uint32_t slot) {
  return (1u << slot) | leaf_bits(slot, kMaxLeavesInSlot);
}

/// Quantises boxes within a node's bounds, always outward.
class NodeEncoder {
 public:
  GLIMMER_HD explicit NodeEncoder(const Bounds& bounds) {
    // The share of the margin that comes from the node's own size is built in here, to spare traversal.
    margin_ = kBoxMargin * 1.5f * max_component(bounds.size());
    const Vec3 span = bounds.size() + 2.0f * margin_;
    // A cell is never finer than the origin's own rounding, which the spare cells at each end absorb.
    const Vec3 cell = max(span / kUsedCells, max(kRoundoff * magnitudes(bounds), Vec3(kSmallestCell)));
    node_.cell_xy = (round_up_to_half(cell.x) << 16) | round_up_to_half(cell.y);
    node_.cell_z = cell.z;
    node_.origin = bounds.lower - (margin_ + kFirstCell * node_.cell());
  }

  GLIMMER_HD void set_box(uint32_t slot, const Bounds& box) {
    // Slots 4 to 7 are decoded with their partner's 16 bits left in as low digits.
    const bool has_partner_digits = slot >= kSlotCount / 2;
    const uint32_t most_digits = has_partner_digits ? 0x43FFu : 0u;
    const uint32_t least_digits = has_partner_digits ? 0x4300u : 0u;
    const Vec3 lower = ((box.lower - node_.origin) - margin_) / node_.cell();
    const Vec3 upper = ((box.upper - node_.origin) + margin_) / node_.cell();
    GLIMMER_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const uint32_t low = ((float_bits(lower[axis]) - most_digits) >> 16) & 0xFFu;
      const uint32_t high = ((float_bits(upper[axis]) - least_digits + 0xFFFFu) >> 16) & 0xFFu;
      node_.planes[axis][slot % (kSlotCount / 2)] |= (low | high << 8) << (has_partner_digits ? 16 : 0);
    }
  }

  GLIMMER_HD WideNode& node() { return node_; }

 private:
  static constexpr float kFirstCell = 131.0f;
  static constexpr float kUsedCells = 376.0f;
  static constexpr float kSmallestCell = 1e-30f;

  GLIMMER_HD static uint32_t round_up_to_half(float value) { return (float_bits(value) + 0xFFFFu) >> 16; }

  WideNode node_{};
  float margin_;
};

}  // namespace glimmer
