// Solids within solids. Where two overlap, the one that a path entered last fills the overlap.
#pragma once

#include <span>

#include "glimmer/shading/media/optics.h"

namespace glimmer {

/// The materials of the solids that a path is inside, the last entered first. A fifth pushes out the oldest.
class alignas(16) Interior {
 public:
  /// The material around the path; kNone in air.
  GLIMMER_HD uint32_t medium() const { return materials_.x; }

  GLIMMER_HD bool contains(uint32_t material) const {
    return materials_.x == material || materials_.y == material || materials_.z == material ||
           materials_.w == material;
  }

  GLIMMER_HD void enter(uint32_t material) { materials_ = {material, UVec3(materials_)}; }

  GLIMMER_HD void leave(uint32_t material) {
    const bool first = materials_.x == material;
    const bool second = first || materials_.y == material;
    const bool third = second || materials_.z == material;
    materials_ = {first ? materials_.y : materials_.x, second ? materials_.z : materials_.y,
                  third ? materials_.w : materials_.z, contains(material) ? kNone : materials_.w};
  }

 private:
  glm::uvec4 materials_{kNone};
};

/// What lies on the two sides of a surface that a path has met.
class Boundary {
 public:
  /// `abuts` for voxels, whose solids touch without overlapping: where one begins, the last has ended.
  GLIMMER_HD Boundary(std::span<const MaterialParameters> materials, uint32_t material, bool from_front,
                      const Interior& interior, bool abuts = false)
      : materials_(materials), near_(interior), far_(interior), outside_(interior.medium()) {
    const MaterialParameters& surface = materials[material];
    if (!surface.is_solid()) return;
    // A path that meets the back of a solid was inside it, even if it began there and so never entered.
    if (!from_front && near_.medium() == kNone) unentered_ = material;
    if (!surface.nests) {
      outside_ = kNone;
    } else if (from_front) {
      if (abuts) far_.leave(outside_);
      far_.enter(material);
    } else {
      far_.leave(material);
      outside_ = far_.medium();
      is_submerged_ = near_.medium() != material && near_.contains(material);
    }
  }

  /// Whether the surface lies in an overlap that another solid fills, and so is not really there.
  GLIMMER_HD bool is_submerged() const { return is_submerged_; }

  /// The solid in front of the surface; null for air.
  GLIMMER_HD const MaterialParameters* outside() const {
    return outside_ == kNone ? nullptr : &materials_[outside_];
  }

  GLIMMER_HD Interior interior(bool beyond) const { return beyond ? far_ : near_; }

  /// The material of the solid on the path's side of the surface, or beyond it; kNone for air.
  GLIMMER_HD uint32_t solid(bool beyond) const {
    return !beyond && unentered_ != kNone ? unentered_ : interior(beyond).medium();
  }

  /// The share of light that the inner colour of that solid leaves after `distance`.
  GLIMMER_HD Vec3 transmittance(bool beyond, float distance) const {
    return solid(beyond) == kNone ? Vec3(1.0f) : unabsorbed_share(materials_[solid(beyond)], distance);
  }

 private:
  std::span<const MaterialParameters> materials_;
  Interior near_;
  Interior far_;
  uint32_t outside_;
  uint32_t unentered_ = kNone;
  bool is_submerged_ = false;
};

}  // namespace glimmer
