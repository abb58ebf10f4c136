#pragma once

#include <gtest/gtest.h>

#include "glimmer/engine/ray_tracer.h"
#include "glimmer/math/hash.h"

namespace glimmer::test {

/// Tests every ray against every primitive in double precision, by textbook formulas.
std::vector<RayHit> trace_by_brute_force(const Scene& scene, std::span<const Ray> rays);

/// From points within `reach` of the origin, toward others; some are of other lengths, or start or end early.
std::vector<Ray> random_rays(Random& random, uint32_t count, float reach);

/// The same primitives, at the same distances. A ray within rounding of an edge may fairly go either way, so
/// `edge_cases` of them may differ.
testing::AssertionResult same_hits(std::span<const RayHit> found, std::span<const RayHit> expected,
                                   size_t edge_cases = 0);

}  // namespace glimmer::test
