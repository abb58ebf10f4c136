#pragma once

#include "glimmer/geometry/hit.h"
#include "glimmer/geometry/instance.h"
#include "glimmer/math/rainbow.h"

namespace glimmer {

/// A voxel's face, with the members that shading asks of an analytic shape.
class VoxelSurface {
 public:
  GLIMMER_HD VoxelSurface(const VoxelTreeView& tree, uint32_t primitive)
      : tree_(tree), face_(VoxelFace::of_primitive(primitive)), voxel_(tree.voxels[face_.voxel]) {}

  GLIMMER_HD Bounds bounds() const { return face_.of(voxel_.bounds()); }
  GLIMMER_HD Vec3 normal(Vec3 /*point*/) const { return face_.normal(); }
  GLIMMER_HD Vec3 tangent(Vec3 /*point*/) const { return right(); }

  /// From (0, 0) to (1, 1) over the face.
  GLIMMER_HD Vec2 uv(Vec3 point) const {
    const Vec3 offset = (point - bounds().center()) / side();
    return Vec2(dot(offset, right()), -dot(offset, up())) + 0.5f;
  }

  GLIMMER_HD Vec3 sample(Vec2 u) const {
    return bounds().center() + side() * ((u.x - 0.5f) * right() + (u.y - 0.5f) * up());
  }
  GLIMMER_HD float pdf(Vec3 /*viewer*/, Vec3 /*point*/) const { return 1.0f / square(side()); }

  /// Moves a hit onto its cell's face, and so far from the edges that a ray from there cannot start inside
  /// the voxel that forms a corner with it.
  GLIMMER_HD Vec3 settle(Vec3 point, const Hit& hit, const Instance& instance) const {
    const Bounds cell{Vec3(cell_of(hit)), Vec3(cell_of(hit) + 1)};
    const Vec3 reach = transform_magnitudes(instance.to_world.linear, magnitudes(cell)) +
                       magnitudes(instance.to_world.translation);
    const Vec3 doubt =
        (instance.moves() ? 48.0f : 16.0f) * kRoundoff * transform_magnitudes(instance.to_local, reach);
    const Bounds safe = face_.of(cell);
    const Vec3 margin = with_component(min(doubt, Vec3(0.25f)), face_.axis, 0.0f);
    return min(max(point, safe.lower + margin), safe.upper - margin);
  }

  GLIMMER_HD Vec3 color() const { return voxel_.linear_color(); }

  /// By the height in the world of the cell at `point`, between the tree's lowest and highest.
  GLIMMER_HD Vec3 height_color(Vec3 point, const Instance& instance) const {
    const Mat3& m = instance.to_world.linear;
    const Vec3 upward(m[0].y, m[1].y, m[2].y);
    const Bounds all = tree_.frame.bounds();
    const Vec3 center = glm::floor(point - 0.5f * face_.normal()) + 0.5f;
    return srgb_to_linear(
        rainbow(0.5f + dot(upward, center - all.center()) / dot(magnitudes(upward), all.size())));
  }

 private:
  GLIMMER_HD float side() const { return static_cast<float>(voxel_.side()); }
  GLIMMER_HD Vec3 up() const { return face_.axis == 1 ? Vec3(0, 0, -1) : Vec3(0, 1, 0); }
  GLIMMER_HD Vec3 right() const { return cross(up(), face_.normal()); }

  const VoxelTreeView& tree_;
  VoxelFace face_;
  Voxel voxel_;
};

}  // namespace glimmer
