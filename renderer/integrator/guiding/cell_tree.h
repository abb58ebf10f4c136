// Divides space into the cells that guiding learns in.
//
// Points are placed by their direction and the logarithm of their distance from the camera, so it needs no
// bounds and no unit, and distant cells are large. A coarse grid over those coordinates holds the roots of
// octrees, which grow where paths crowd.
#pragma once

#include "glimmer/math/octahedral.h"

namespace glimmer {

struct CellAddress {
  /// The two sides of a wall see different light, so surfaces are told apart by the axis that they face. The
  /// last kind is for media.
  static constexpr uint32_t kFacings = 7;
  static constexpr uint32_t kLevels = 9;  ///< Of the octrees.
  static constexpr uint32_t kRootSide = 8;
  static constexpr uint32_t kRootShells = 128;
  static constexpr uint32_t kRootsForFacing = kRootSide * kRootSide * kRootShells;

  uint16_t u : 12;
  uint16_t facing : 4;
  uint16_t v;
  uint16_t shell;

  /// The normal is zero in a medium.
  GLIMMER_HD static CellAddress of(Vec3 offset, Vec3 normal) {
    constexpr float kShellsInOctave = 2.0f;
    const float distance_squared = clamp(length_squared(offset), 1e-30f, 1e30f);
    const Vec2 flat = 0.5f + 0.5f * to_octahedral(offset + Vec3(0.0f, 0.0f, 1e-30f));
    const float depth = 0.5f + 0.5f * kShellsInOctave / kRootShells * std::log2(distance_squared);
    const auto steps = [](float share, uint32_t roots) {
      const uint32_t count = roots << kLevels;
      return static_cast<uint16_t>(share > 0.0f ? min(share * static_cast<float>(count), count - 1.0f)
                                                : 0.0f);
    };
    return {steps(flat.x, kRootSide), facing_of(normal), steps(flat.y, kRootSide), steps(depth, kRootShells)};
  }

  GLIMMER_HD uint32_t root() const {
    return facing * kRootsForFacing + ((shell >> kLevels) * kRootSide + (v >> kLevels)) * kRootSide +
           (u >> kLevels);
  }

  /// Which eighth of its cell it lies in, at this many levels below the root.
  GLIMMER_HD uint32_t octant(uint32_t level) const {
    const auto bit = [level](uint32_t steps) { return steps << level >> (kLevels - 1) & 1; };
    return bit(u) | bit(v) << 1 | bit(shell) << 2;
  }

 private:
  GLIMMER_HD static uint16_t facing_of(Vec3 normal) {
    if (normal == Vec3(0.0f)) return kFacings - 1;
    const uint32_t axis = largest_axis(magnitudes(normal));
    return static_cast<uint16_t>(2 * axis + (component(normal, axis) < 0.0f ? 0 : 1));
  }
};

/// The first cells, one for each facing, serve the points that have no root. A cell serves those of its
/// octants that have no child.
struct CellTree {
  static constexpr uint32_t kRoots = CellAddress::kFacings * CellAddress::kRootsForFacing;
  static constexpr uint32_t kOctants = 8;

  Vec3 center{0.0f};
  const uint16_t* links = nullptr;  ///< The roots, and then each cell's children. Zero where there is none.

  struct Place {
    uint32_t cell;
    uint32_t link;  ///< The empty one at which the search ended.
  };

  GLIMMER_HD CellAddress address(Vec3 position, Vec3 normal) const {
    return CellAddress::of(position - center, normal);
  }

  GLIMMER_HD Place find(CellAddress address) const {
    Place place{address.facing, address.root()};
    for (uint32_t level = 0; links[place.link] != 0; ++level) {
      place.cell = links[place.link];
      place.link = kRoots + place.cell * kOctants + address.octant(level);
    }
    return place;
  }
};

}  // namespace glimmer
