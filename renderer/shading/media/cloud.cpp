#include "glimmer/shading/media/cloud.h"

#include "glimmer/math/sampling.h"

namespace glimmer {

/// Puffs are piled under a dome, smaller toward its rim, and all clear of the box's sides and top.
CloudField::CloudField(const CloudPattern& pattern, UVec3 size)
    : seed_(pattern.seed),
      cell_size_(1.0f / max_component(Vec3(size))),
      roughness_(0.1f * pattern.detail),
      puff_count_(min(pattern.puffs, CloudPattern::kMostPuffs)) {
  const Vec3 box = Vec3(size) * cell_size_;
  const float largest = 0.3f * min(min(box.x, box.z), 1.3f * box.y);
  Random random(pattern.seed);
  for (uint32_t index = 0; index < puff_count_; ++index) {
    const Vec2 spot = sample_disk(random.uniform2());
    const float dome = 1.0f - length(spot);
    const float radius = largest * random.uniform(0.65f, 1.0f) * (0.6f + 0.4f * dome);
    const Vec3 room = max(0.5f * box - radius - kBlend, Vec3(0.0f));
    const float height =
        0.3f * radius + saturate(1.25f * dome * random.uniform(0.4f, 1.0f)) * (2.0f * room.y + 0.7f * radius);
    puffs_[index] = {0.5f * box.x + spot.x * room.x, height, 0.5f * box.z + spot.y * room.z, radius};
  }
}

}  // namespace glimmer
