// A picture's light by the way that it came, for compositors.
#pragma once

#include "glimmer/film/passes.h"

namespace glimmer {

/// They add up to a pixel of the picture.
struct LightParts {
  Vec3 emission;  ///< With the background.
  Vec3 direct;
  Vec3 indirect;
};

/// `picture` is what was made of a pixel whose samples have the mean `light`. If it has been denoised, what
/// is not emission is shared out as the samples' light was.
GLIMMER_HD LightParts split_light(Vec3 picture, Vec3 light, const LightPartsPixel& parts,
                                  const BackdropPixel& backdrop, bool is_denoised) {
  const Vec3 sampled = max(light - parts.emission, Vec3(0.0f));
  const Vec3 covered = max(1.0f - backdrop.open - backdrop.ground, Vec3(0.0f));
  const Vec3 scattered =
      is_denoised ? covered * max(picture - parts.emission, Vec3(0.0f)) : min(sampled, picture);
  const Vec3 direct = scattered * glm::clamp(parts.direct / max(sampled, Vec3(1e-30f)), 0.0f, 1.0f);
  return {picture - scattered, direct, scattered - direct};
}

}  // namespace glimmer
