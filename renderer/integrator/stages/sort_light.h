#pragma once

#include "glimmer/integrator/queues.h"

namespace glimmer {

/// How the stage that has just run adds to a path's light.
enum class GainedBy : uint8_t { Hit, ShadowRay, Photons };

namespace kernels {

/// Puts what each path has gained since the last time into one of the parts. It is a stage of its own so that
/// shading costs nothing more when they are not wanted.
struct SortLight {
  GainedBy source;
  std::span<const PathTag> tags;  ///< As the paths arrived at this bounce.
  std::span<const PathRadiance> radiance;
  std::span<SortedLight> sorted;

  GLIMMER_HD void operator()(uint32_t index) const {
    const PathTag tag = tags[index];
    SortedLight& light = sorted[tag.path];
    const Vec3 gain = radiance[tag.path].value - light.total;
    light.total = radiance[tag.path].value;
    if (source == GainedBy::Hit && tag.type == PathType::Camera) {
      light.parts.emission += gain;
    } else if (source == GainedBy::Hit ? tag.type <= PathType::Direct
                                       : source == GainedBy::ShadowRay && tag.type < PathType::Direct) {
      light.parts.direct += gain;
    }
  }
};

}  // namespace kernels
}  // namespace glimmer
