// Gives triangles whose boxes are mostly empty, or straddle major planes of the scene, several smaller boxes
// before the tree is built (Karras and Aila, "Fast Parallel Construction of High-Quality Bounding Volume
// Hierarchies", 2013).
#pragma once

#include "glimmer/accel/bvh/builder/leaf_source.h"

namespace glimmer {

/// Which triangles are cut.
enum class Cuts : uint8_t {
  None,
  /// Those whose boxes are emptier than that of half an upright rectangle. Walls then stay whole and near
  /// the root, where they shorten most rays at once.
  Slanted,
  All,
};

/// From one reference for each leaf of `source`, makes at most (1 + budget) times as many.
Buffer<Reference> split_references(const Device& device, const LeafSource& source,
                                   std::span<const Reference> references, Cuts cuts, float budget);

namespace kernels {

/// The planes at which the Morton build divides space. Cutting there keeps the pieces in separate subtrees.
struct SplitGrid {
  static constexpr uint32_t kCells = 1u << 21;
  Vec3 origin;
  float size;

  struct Plane {
    uint32_t axis = kNone;
    float position = 0.0f;
    float spacing = 0.0f;  ///< From the next plane that is as important, as a share of the scene's size.
  };

  /// The most important plane that cuts the box, if any does.
  GLIMMER_HD Plane plane_through(const Bounds& box) const {
    Plane best;
    GLIMMER_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      // A plane that only grazes the box would cut off nothing worth a reference.
      const float graze = box.size()[axis] / 64.0f;
      const uint32_t low = cell(box.lower[axis] + graze - origin[axis]);
      const uint32_t high = cell(box.upper[axis] - graze - origin[axis]);
      if (low >= high) continue;
      const uint32_t level = highest_bit(low ^ high);
      const float spacing = static_cast<float>(1u << level) / kCells;
      const float position = origin[axis] + size * (static_cast<float>(high >> level << level) / kCells);
      if (spacing > best.spacing) best = {static_cast<uint32_t>(axis), position, spacing};
    }
    return best;
  }

  GLIMMER_HD uint32_t cell(float offset) const {
    return static_cast<uint32_t>(clamp(offset / size, 0.0f, kBelowOne) * kCells);
  }
};

/// A triangle is worth more cuts the emptier its box is, and the more important the plane through it.
struct RateSplits {
  LeafSource source;
  std::span<const Reference> references;
  SplitGrid grid;
  Cuts cuts;
  std::span<float> priorities;

  GLIMMER_HD void operator()(uint32_t item) const {
    const Bounds box = references[item].box;
    const Leaf leaf = source[item];
    priorities[item] = 0.0f;
    if (box.empty() || leaf.is_shape()) return;
    const float least_area = 0.5f * sum(magnitudes(leaf.triangle().scaled_normal()));  // However finely cut.
    const float allowed = cuts == Cuts::Slanted ? 2.0f * least_area : least_area;
    const float wasted = max(box.half_area() - allowed, 0.0f) / square(grid.size);
    priorities[item] = std::cbrt(grid.plane_through(box).spacing * wasted);
  }
};

struct CountPieces {
  static constexpr float kMostCuts = 1023.0f;
  std::span<const float> priorities;
  float cuts_per_priority;
  std::span<uint32_t> pieces;  ///< One more than there are items, so that a scan ends with the total.

  GLIMMER_HD void operator()(uint32_t item) const {
    if (item == priorities.size()) {
      pieces[item] = 0;
    } else {
      pieces[item] = 1 + static_cast<uint32_t>(clamp(priorities[item] * cuts_per_priority, 0.0f, kMostCuts));
    }
  }
};

struct CutReferences {
  LeafSource source;
  std::span<const Reference> wholes;
  SplitGrid grid;
  std::span<const uint32_t> first_pieces;
  std::span<Reference> pieces;

  /// Each piece follows its own way down the triangle's tree of cuts, so that no stack is needed.
  GLIMMER_HD void operator()(uint32_t item) const {
    const uint32_t count = first_pieces[item + 1] - first_pieces[item];
    const Triangle triangle = count > 1 ? source[item].triangle() : Triangle{};
    // The triangle test's error grows with the size of the whole triangle, which a piece's node cannot know.
    const Vec3 margin(kBoxMargin * max_component(triangle.bounds().size()));
    for (uint32_t piece = 0; piece < count; ++piece) {
      const Bounds box = piece_bounds(triangle, wholes[item].box, piece, count);
      pieces[first_pieces[item] + piece] = {box.empty() ? box : padded(box, margin), item};
    }
  }

  GLIMMER_HD Bounds piece_bounds(const Triangle& triangle, Bounds box, uint32_t piece, uint32_t count) const {
    while (count > 1 && !box.empty()) {
      const SplitGrid::Plane plane = grid.plane_through(box);
      if (plane.axis == kNone) return piece == 0 ? box : Bounds{};
      const Halves halves = cut(triangle, box, plane);
      const float below = halves.below.empty() ? 0.0f : max_component(halves.below.size());
      const float above = halves.above.empty() ? 0.0f : max_component(halves.above.size());
      const float fair_share = std::rint(static_cast<float>(count) * below / (below + above));
      const auto below_count = static_cast<uint32_t>(clamp(fair_share, 1.0f, static_cast<float>(count - 1)));
      const bool goes_below = piece < below_count;
      box = goes_below ? halves.below : halves.above;
      piece -= goes_below ? 0 : below_count;
      count = goes_below ? below_count : count - below_count;
    }
    return box;
  }

  struct Halves {
    Bounds below;
    Bounds above;
  };

  /// Boxes around the triangle's parts within `box` on each side of the plane, rounding included.
  GLIMMER_HD static Halves cut(const Triangle& triangle, const Bounds& box, const SplitGrid::Plane& plane) {
    Halves halves;
    const std::array<Vec3, 4> corners{triangle.a, triangle.b, triangle.c, triangle.a};
    GLIMMER_UNROLL
    for (int edge = 0; edge < 3; ++edge) {
      const Vec3 from = corners[edge];
      const Vec3 to = corners[edge + 1];
      const float from_height = component(from, plane.axis) - plane.position;
      const float to_height = component(to, plane.axis) - plane.position;
      if (from_height <= 0.0f) halves.below = merge(halves.below, from);
      if (from_height >= 0.0f) halves.above = merge(halves.above, from);
      if ((from_height < 0.0f) == (to_height < 0.0f)) continue;
      const Vec3 crossing = with_component(from + (to - from) * (from_height / (from_height - to_height)),
                                           plane.axis, plane.position);
      halves = {merge(halves.below, crossing), merge(halves.above, crossing)};
    }
    const Vec3 margin = 16.0f * kRoundoff * magnitudes(triangle.bounds());
    return {overlap(padded(halves.below, margin), box), overlap(padded(halves.above, margin), box)};
  }
};

}  // namespace kernels
}  // namespace glimmer
