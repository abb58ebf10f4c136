#pragma once

#include "glimmer/geometry/instance.h"
#include "glimmer/math/ray.h"
#include "glimmer/shading/media/grid_view.h"
#include "glimmer/shading/media/optics.h"

namespace glimmer {

/// The medium that a material makes of one instance of a grid. Points are in the density's cells.
class GridMedium {
 public:
  GLIMMER_HD GridMedium(const GridView& grid, const MaterialParameters& material)
      : grid_(grid), material_(material) {}

  GLIMMER_HD const GridView& grid() const { return grid_; }
  GLIMMER_HD const MaterialParameters& material() const { return material_; }

  /// The value at a point, less what the ramp takes away.
  GLIMMER_HD float thickness(Vec3 point) const {
    const float value = grid_.density.blended(point);
    return material_.medium_ramp.count == 0 ? value : value * ramp_at(value).density;
  }

  GLIMMER_HD Collision collision(Vec3 point) const {
    const Vec3 tint =
        material_.medium_ramp.count == 0 ? Vec3(1.0f) : ramp_at(grid_.density.blended(point)).color;
    const Vec3 across = point / Vec3(grid_.density.layout.size);
    return Collision(material_, tint * grid_.albedo.color(across), tint * grid_.emission.color(across));
  }

 private:
  GLIMMER_HD RampStop ramp_at(float value) const { return material_.medium_ramp.at(value / grid_.highest); }

  const GridView& grid_;
  const MaterialParameters& material_;
};

/// A ray's way through a grid's bricks. Within each, extinction is at most the brick's majorant; the walk
/// advances by optical depths of that bound, and tells what share of it is real where it stops.
class GridWalk {
 public:
  /// The ray's direction has unit length in the world.
  GLIMMER_HD GridWalk(const GridMedium& medium, const Instance& instance, const Ray& ray)
      : medium_(medium), rate_(max_component(extinction(medium.material()))) {
    const GridView& grid = medium.grid();
    const Vec3 size(grid.density.layout.size);
    origin_ = transform_point(grid.to_cells, instance.point_to_local(ray.origin));
    direction_ = grid.to_cells.linear * (instance.to_local * ray.direction);
    // Tilting the ray a little does away with zero components.
    slowness_ = signs() / max(magnitudes(direction_), Vec3(0x1p-30f * max_component(magnitudes(direction_))));
    const Vec3 to_lower = -origin_ * slowness_;
    const Vec3 to_upper = (size - origin_) * slowness_;
    entry_ = max(max_component(min(to_lower, to_upper)), ray.t_min);
    length_ = min(-max_component(-max(to_lower, to_upper)), ray.t_max) - entry_;

    // Counting from the entry keeps small steps from being rounded away far from the ray's origin.
    origin_ += entry_ * direction_;
    last_brick_ = Vec3(grid.density.layout.bricks() - 1u);
    brick_ = min(max(floor(origin_ / kSide), Vec3(0.0f)), last_brick_);
    const Mat3 edges = instance.to_world.linear * glm::inverse(grid.to_cells.linear);
    const float reach = length(edges[0]) * size.x + length(edges[1]) * size.y + length(edges[2]) * size.z;
    ceiling_ = kDeepestCell * max(sum(size), kFewestCells) / reach;
  }

  /// Returns false if the ray or the grid ends first.
  GLIMMER_HD bool advance(float depth) {
    while (travelled_ < length_) {
      const Vec3 exits = ((brick_ + max(signs(), Vec3(0.0f))) * kSide - origin_) * slowness_;
      const uint32_t axis = largest_axis(-exits);
      const float span = max(min(component(exits, axis), length_) - travelled_, 0.0f);
      const GridView& grid = medium_.grid();
      majorant_ = min(rate_ * grid.majorants[grid.density.layout.brick_index(UVec3(brick_))], ceiling_);
      if (depth < majorant_ * span) {
        travelled_ += depth / majorant_;
        return true;
      }
      depth = max(depth - majorant_ * span, 0.0f);  // Fused, the difference may be just below zero.
      travelled_ += span;
      const float next = component(brick_ + signs(), axis);
      if (next < 0.0f || next > component(last_brick_, axis)) break;
      brick_ = with_component(brick_, axis, next);
    }
    return false;
  }

  GLIMMER_HD const GridMedium& medium() const { return medium_; }
  GLIMMER_HD float entry() const { return entry_; }
  GLIMMER_HD float distance() const { return entry_ + travelled_; }
  GLIMMER_HD Vec3 point() const { return origin_ + travelled_ * direction_; }

  /// Extinction over the majorant, for each colour. Only after advance() has stopped within the grid.
  GLIMMER_HD Vec3 real_share() const {
    const Vec3 tint = medium_.material().medium_extinction;
    return saturate(rate_ * medium_.thickness(point()) / majorant_) * (tint / max_component(tint));
  }

 private:
  static constexpr auto kSide = static_cast<float>(CellLayout::kBrickSide);
  /// No cell is optically deeper than this, or a ray through the empty part of a very dense brick would take
  /// all but endless steps. A coarse grid may be as deep in all as one whose sides add up to kFewestCells.
  static constexpr float kDeepestCell = 16.0f;
  static constexpr float kFewestCells = 768.0f;

  GLIMMER_HD Vec3 signs() const {
    return {std::copysign(1.0f, direction_.x), std::copysign(1.0f, direction_.y),
            std::copysign(1.0f, direction_.z)};
  }

  GridMedium medium_;
  float rate_;  ///< The highest colour's extinction where the value is 1.
  float ceiling_;

  Vec3 origin_;
  Vec3 direction_;
  Vec3 slowness_;
  float entry_;
  float length_;

  Vec3 brick_;
  Vec3 last_brick_;
  float travelled_ = 0.0f;
  float majorant_ = 0.0f;
};

}  // namespace glimmer
