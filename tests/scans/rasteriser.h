#pragma once

#include "glimmer/math/image.h"
#include "glimmer/scene/scene.h"

namespace glimmer::test {

/// The scene's splats as viewers draw them (Kerbl et al. 2023): each is projected to an ellipse, and they are
/// blended as sRGB values in the order of their depths, over `background`.
Image<Vec3> rasterise_splats(const Scene& scene, Vec3 background);

}  // namespace glimmer::test
