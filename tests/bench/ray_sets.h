#pragma once

#include <span>
#include <vector>

#include "glimmer/math/image.h"
#include "glimmer/math/ray.h"
#include "glimmer/math/ray_hit.h"
#include "glimmer/scene/camera.h"

namespace glimmer::bench {

/// Through the pixel centres, in tiles of 8x4.
std::vector<Ray> primary_rays(const Camera& camera, ImageSize size);

/// For each hit, in order, one cosine-distributed ray about the geometric normal. It starts 1e-5 of the
/// scene's diagonal off the surface, which keeps every tracer's rounding out of the comparison.
std::vector<Ray> bounce_rays(std::span<const Ray> rays, std::span<const RayHit> hits, const Bounds& scene,
                             uint32_t seed);

}  // namespace glimmer::bench
