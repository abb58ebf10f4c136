// Solids within solids. Where two overlap, the one that a path entered last fills the overlap.
#pragma once

#include <span>

#include "glimmer/shading/media/optics.h"

namespace glimmer {

/// The materials of the solids that a path is inside, the last entered first. A fifth pushes out the oldest.
class alignas(16) Interior {
 public:
  /// The material around the path; kNone in air.
  GLIMMER_HD uint32_t medium() const { return material_of(entries_.x); }

  GLIMMER_HD bool contains(uint32_t material) const {
    return medium() == material || material_of(entries_.y) == material ||
           material_of(entries_.z) == material || material_of(entries_.w) == material;
  }

  /// Solids of voxels touch without overlapping: where one begins, the last has ended.
  GLIMMER_HD void enter(uint32_t material, bool is_voxels) {
    if (is_voxels && (entries_.x & kVoxelsBit) != 0) leave(medium());
    entries_ = {material << 1 | (is_voxels ? kVoxelsBit : 0), glm::ivec3(entries_)};
  }

  GLIMMER_HD void leave(uint32_t material) {
    const bool first = medium() == material;
    const bool second = first || material_of(entries_.y) == material;
    const bool third = second || material_of(entries_.z) == material;
    entries_ = {first ? entries_.y : entries_.x, second ? entries_.z : entries_.y,
                third ? entries_.w : entries_.z, contains(material) ? kAir : entries_.w};
  }

 private:
  // An entry is twice a material's number, and a bit. Signed, so that halving kAir gives kNone.
  static constexpr int32_t kVoxelsBit = 1;
  static constexpr int32_t kAir = -2;

  GLIMMER_HD static uint32_t material_of(int32_t entry) { return static_cast<uint32_t>(entry >> 1); }

  glm::ivec4 entries_{kAir};
};

/// What lies on the two sides of a surface that a path has met.
class Boundary {
 public:
  GLIMMER_HD Boundary(std::span<const MaterialParameters> materials, uint32_t material, bool from_front,
                      const Interior& interior, bool is_voxels)
      : materials_(materials), near_(interior), far_(interior), outside_(interior.medium()) {
    const MaterialParameters& surface = materials[material];
    if (!surface.is_solid()) return;
    // A path that meets the back of a solid was inside it, even if it began there and so never entered.
    if (!from_front && near_.medium() == kNone) unentered_ = material;
    if (!surface.nests) {
      outside_ = kNone;
    } else if (from_front) {
      far_.enter(material, is_voxels);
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
