#pragma once

#include "glimmer/accel/bvh/wide_node.h"

namespace glimmer {

/// The builder puts a child in the slot whose bits tell on which side of the node it lies, along each axis.
/// So a ray meets the slots roughly in the order of slot XOR octant. [octant * 256 + set of slots] is the
/// first.
struct alignas(16) SlotOrder {
  std::array<uint8_t, size_t{8} * 256> first;
};

constexpr SlotOrder make_slot_order() {
  SlotOrder order{};
  for (uint32_t entry = 0; entry < order.first.size(); ++entry) {
    const uint32_t octant = entry / 256;
    for (uint32_t rank = kSlotCount; rank-- > 0;) {
      if ((entry >> (rank ^ octant)) & 1u) order.first[entry] = static_cast<uint8_t>(rank ^ octant);
    }
  }
  return order;
}

}  // namespace glimmer
