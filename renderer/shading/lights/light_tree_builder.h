#pragma once

#include <vector>

#include "glimmer/math/bounds.h"
#include "glimmer/shading/lights/light_tree.h"

namespace glimmer {

/// Where one light is, and which way it shines. The angles are those of LightCluster.
struct LightExtent {
  Bounds box;
  Vec3 axis{0.0f, 0.0f, 1.0f};
  float cos_spread = -1.0f;
  float cos_reach = 0.0f;
  float intensity = 0.0f;  ///< In its brightest direction.
  uint32_t id = 0;         ///< For the caller to know it by.

  bool is_usable() const { return intensity > 0.0f && is_finite(intensity) && is_finite(box.size()); }
};

/// One extent that covers them all.
LightExtent enclose(std::span<const LightExtent> lights);

/// Sorts the lights by rank. All must be usable.
std::vector<LightBranch> build_light_tree(std::span<LightExtent> lights);

}  // namespace glimmer
