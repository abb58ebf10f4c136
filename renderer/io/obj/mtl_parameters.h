#pragma once

#include "glimmer/io/obj/mtl.h"

namespace glimmer::obj {

/// What the material's exporter meant by its numbers. It has no textures yet.
MaterialParameters to_parameters(const Mtl& mtl);

/// A Phong exponent n gives the highlight of a microfacet alpha of sqrt(2 / (n + 2)) (Walter et al. 2007).
inline float phong_roughness(float exponent) { return std::pow(2.0f / (max(exponent, 0.0f) + 2.0f), 0.25f); }

}  // namespace glimmer::obj
