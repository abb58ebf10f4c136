// One ray's way through a voxel tree. Where it is, is a cell's integer coordinates, which never go back and
// always leave a box through one face. So rounding can neither stall it nor let it slip between two voxels.
#pragma once

#include "glimmer/accel/bvh/trace/intrinsics.h"
#include "glimmer/geometry/hit.h"

namespace glimmer {

class VoxelWalk {
 public:
  GLIMMER_HD VoxelWalk(const VoxelTreeView& tree, Vec3 origin, Vec3 direction)
      : tree_(tree),
        x_(tree.frame, 0, origin.x, direction.x),
        y_(tree.frame, 1, origin.y, direction.y),
        z_(tree.frame, 2, origin.z, direction.z),
        level_(tree.frame.root_level),
        node_(load_constant(tree.nodes)) {}

  /// The first face from `t_min` on at which the ray enters the solid or leaves it; those between two voxels
  /// do not count. It may lie beyond `t_max`. Call it once.
  GLIMMER_HD Hit first_face(float t_min, float t_max) {
    if (!start(t_min, t_max)) return {};
    const uint32_t mirror = VoxelNode::slot_of(UVec3(x_.flip, y_.flip, z_.flip), 0);
    bool is_inside = false;
    while (t_ <= t_max) {
      const uint32_t slot = descend(mirror);
      if (node_.is_filled(slot) != is_inside) {
        if (t_ >= t_min) return is_inside ? leaving() : entering(slot);
        is_inside = !is_inside;
      }
      const uint64_t unlike = is_inside ? ~node_.filled : node_.filled | node_.branches;
      const bool is_octant_alike = (unlike >> (slot & ~7u) & 0xFFu) == 0;
      if (!cross_box((is_octant_alike ? 2 : 1) << level_))
        return is_inside && t_ >= t_min ? leaving() : Hit{};
    }
    return {};
  }

 private:
  /// The ray along one axis, mirrored if need be so that it runs forward. Places count cells from the root's
  /// corner, and mirroring inverts their bits.
  struct Lane {
    int32_t flip;    ///< All ones if it is mirrored.
    int32_t offset;  ///< From a place to its lower plane.
    int32_t first;
    int32_t last;
    int32_t place = 0;
    float origin;
    float speed;
    float pace;  ///< Infinite if the ray runs across this axis. In a plane, it is in the cells above.

    GLIMMER_HD Lane(const VoxelFrame& frame, int axis, float ray_origin, float direction) {
      constexpr float kStill = 1e-36f;
      flip = direction < -kStill ? -1 : 0;
      offset = flip != 0 ? -frame.origin[axis] : frame.origin[axis];
      first = (flip != 0 ? -frame.upper[axis] : frame.lower[axis]) - offset;
      last = first + frame.upper[axis] - frame.lower[axis] - 1;
      origin = flip != 0 ? -ray_origin : ray_origin;
      speed = std::abs(direction) > kStill ? std::abs(direction) : 0.0f;
      pace = speed > 0.0f ? reciprocal(speed) : kInfinity;
    }

    GLIMMER_HD float plane(int32_t below) const { return static_cast<float>(below + offset); }

    /// When it is at that place or past it. Trees that share a plane agree on this exactly.
    GLIMMER_HD float time_at(int32_t at) const { return (plane(at) - origin) * pace; }
    GLIMMER_HD float time_at_bound(int32_t at) const { return max(time_at(at), -kInfinity); }  // Never NaN.

    GLIMMER_HD int32_t place_at(float t, int32_t lowest, int32_t highest) const {
      const float position = clamp(multiply_add(t, speed, origin), -0x1p20f, 0x1p20f);
      return glm::clamp(static_cast<int32_t>(std::floor(position)) - offset, lowest, highest);
    }

    /// From on a plane it starts behind it, and so meets a face there, as it would a triangle.
    GLIMMER_HD void start(float t) {
      place = place_at(t, first, last);
      if (speed > 0.0f && place > first && time_at(place) >= t) --place;
    }

    GLIMMER_HD int32_t end_of_box(int32_t side) const { return glm::min(place | (side - 1), last); }

    /// Returns the bits of its place that changed.
    GLIMMER_HD int32_t advance(float t, int32_t end, bool leaves_box) {
      const int32_t before = place;
      place = leaves_box ? end + 1 : place_at(t, place, end);
      return place ^ before;
    }

    GLIMMER_HD int32_t cell(bool steps_back) const { return (place + offset - (steps_back ? 1 : 0)) ^ flip; }
  };

  GLIMMER_HD static uint32_t axis_of(float value, Vec3 values) {
    if (value == values.x) return 0;
    return value == values.y ? 1 : 2;
  }

  GLIMMER_HD bool start(float t_min, float t_max) {
    const Vec3 near(x_.time_at_bound(x_.first), y_.time_at_bound(y_.first), z_.time_at_bound(z_.first));
    const float t_far = min(min(x_.time_at_bound(x_.last + 1), y_.time_at_bound(y_.last + 1)),
                            min(z_.time_at_bound(z_.last + 1), t_max));
    t_ = max_component(near);
    axis_ = axis_of(t_, near);
    const float t = max(t_, t_min);
    if (!(t <= t_far && t < kInfinity)) return false;
    x_.start(t);
    y_.start(t);
    z_.start(t);
    if (t_ < t_min) return true;
    if (axis_ == 0) x_.place = x_.first;
    if (axis_ == 1) y_.place = y_.first;
    if (axis_ == 2) z_.place = z_.first;
    return true;
  }

  /// To the node in which the ray's slot is no branch. Returns that slot.
  GLIMMER_HD uint32_t descend(uint32_t mirror) {
    for (;; level_ -= 2) {
      const uint32_t slot = VoxelNode::slot_of(UVec3(x_.place, y_.place, z_.place), level_) ^ mirror;
      if (!node_.is_branch(slot)) return slot;
      node_ = load_constant(tree_.nodes + node_.child(slot));
    }
  }

  /// Leaves the box of this side that it is in, and the nodes that end there. False once it is past all
  /// voxels.
  GLIMMER_HD bool cross_box(int32_t side) {
    const IVec3 end(x_.end_of_box(side), y_.end_of_box(side), z_.end_of_box(side));
    const Vec3 times(x_.time_at(end.x + 1), y_.time_at(end.y + 1), z_.time_at(end.z + 1));
    t_ = min(min(times.x, times.y), times.z);
    axis_ = axis_of(t_, times);
    const int32_t changed = x_.advance(t_, end.x, axis_ == 0) | y_.advance(t_, end.y, axis_ == 1) |
                            z_.advance(t_, end.z, axis_ == 2);
    if (x_.place > x_.last || y_.place > y_.last || z_.place > z_.last) return false;
    for (; changed >> level_ >= 4; level_ += 2) node_ = load_constant(tree_.nodes + node_.parent);
    return true;
  }

  GLIMMER_HD bool runs_down() const { return component(Vec3(x_.flip, y_.flip, z_.flip), axis_) != 0.0f; }

  GLIMMER_HD Hit entering(uint32_t slot) const {
    return voxel_hit(t_, {node_.voxel(slot), axis_, runs_down()},
                     {x_.cell(false), y_.cell(false), z_.cell(false)});
  }

  /// It is reported a rounding error late, so that whatever touches the solid there is met first: a ray in
  /// glass finds the stone beside it, and does not come out inside the stone.
  GLIMMER_HD Hit leaving() const {
    const auto doubt = [](const Lane& lane) {
      return (std::abs(lane.plane(lane.place)) + std::abs(lane.origin)) * lane.pace;
    };
    const float delay = 8.0f * kRoundoff * component({doubt(x_), doubt(y_), doubt(z_)}, axis_);
    const IVec3 cell(x_.cell(axis_ == 0), y_.cell(axis_ == 1), z_.cell(axis_ == 2));
    return voxel_hit(t_ + delay, {tree_.find(cell), axis_, !runs_down()}, cell);
  }

  const VoxelTreeView& tree_;
  Lane x_;
  Lane y_;
  Lane z_;
  uint32_t level_;  ///< The node's slots are 2^level_ cells a side.
  VoxelNode node_;
  float t_ = 0.0f;     ///< When it came into its box...
  uint32_t axis_ = 0;  ///< ...and across which axis.
};

}  // namespace glimmer
