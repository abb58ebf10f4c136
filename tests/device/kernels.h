#pragma once

#include <span>

#include "glimmer/device/atomic.h"
#include "glimmer/device/texture_view.h"

namespace glimmer::test {

struct CountVisits {
  std::span<uint32_t> visits;

  GLIMMER_HD void operator()(uint32_t index) const { atomic_add(visits[index], 1); }
};

struct SampleTexture {
  TextureView texture;
  Vec2 uv;
  Vec4* result;
  float footprint = 0.0f;

  GLIMMER_HD void operator()(uint32_t /*index*/) const { *result = sample_texture(texture, uv, footprint); }
};

}  // namespace glimmer::test
