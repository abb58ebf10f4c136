// Small pieces that test scenes are made of, and ways to look at their images.
#pragma once

#include "glimmer/device/device.h"
#include "glimmer/math/hash.h"
#include "glimmer/scene/mesh_shapes.h"
#include "glimmer/scene/scene_builder.h"

namespace glimmer::test {

/// A closed, smooth-shaded mesh around the origin, of radius 1 give or take `bumps`.
Mesh make_ball(uint32_t steps, float bumps = 0.0f);

/// Unconnected triangles in the cube from -1 to 1, from specks to ones that span it.
Mesh make_soup(Random& random, uint32_t count);

Vec3 random_direction(Random& random);

/// Rotates, shears, scales unevenly and, half of the time, mirrors; then moves by up to `spread`.
Transform random_transform(Random& random, float spread);

/// The same radiance from everywhere, to within a millionth in all, but as a map that is sampled as a light.
/// A wholly even one would not be.
Environment sampled_grey_map(float radiance);

/// A scene of one mesh.
Scene scene_of(Mesh mesh, const Transform& transform = {});

/// Renders it from scratch. Throws if any sample is not finite.
FloatImage render(const Device& device, const Scene& scene);

Vec3 mean_color(const FloatImage& image);

/// Each pixel is the mean of a square of `side` by `side`.
FloatImage shrink(const FloatImage& image, uint32_t side);

/// The root mean square of the difference, over the mean of `reference`.
float relative_error(const FloatImage& image, const FloatImage& reference);

}  // namespace glimmer::test
