// Rays and their hits as NumPy arrays. docs/ray-queries.md describes both.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "glimmer/math/precise_transform.h"
#include "glimmer/math/ray.h"
#include "glimmer/math/ray_hit.h"

namespace glimmer {

struct TimedRays {
  std::vector<Ray> rays;
  std::vector<float> times;  ///< Empty if the file has none.
};

/// Reads N x 8 numbers: origin, t_min, direction, t_max; or N x 9, with the time. They may be float32 or
/// float64, in either byte order, by rows or by columns. Throws FileError.
/// The rays start relative to `origin`.
TimedRays read_timed_rays(const std::filesystem::path& path, DVec3 origin = DVec3(0.0));

/// Writes a structured array with RayHit's fields, atomically. Throws FileError.
void write_hits(const std::filesystem::path& path, std::span<const RayHit> hits);

}  // namespace glimmer
