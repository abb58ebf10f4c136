#pragma once

#include "glimmer/math/ray.h"

namespace glimmer {

/// A point that is being lit.
struct Receiver {
  Vec3 position;
  Vec3 normal{0.0f};  ///< Light from behind it is of no use. Zero if the surface lets light through.
};

struct LightSample {
  Vec3 radiance{0.0f};
  float pdf = 0.0f;      ///< By solid angle. Zero if there is no sample.
  Vec3 direction{0.0f};  ///< Toward the light; unit length.
  bool is_distant = true;
  Vec3 shadow_end{0.0f};  ///< Unless distant: a point just short of the light.
  bool is_delta = false;  ///< No scattered ray can find it, and `pdf` is the chance of choosing it.
  bool casts_shadows = true;
  uint32_t instance = kNone;  ///< Of an emitter.

  /// There is no sample, or its density is too small to divide by.
  GLIMMER_HD bool is_void() const { return pdf < 1e-20f; }

  GLIMMER_HD Ray shadow_ray(Vec3 origin) const {
    if (!casts_shadows) return {.origin = origin};  // A ray without a direction meets nothing.
    if (is_distant) return {.origin = origin, .direction = direction};
    return {.origin = origin, .direction = shadow_end - origin, .t_max = 1.0f};
  }
};

}  // namespace glimmer
