// Surveys, probes and picks see only surfaces, and so cost no more in a scene without media. In one with
// media they note their rays, along which those are then glimpsed.
#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/integrator/world.h"
#include "glimmer/shading/media/glimpse.h"

namespace glimmer {

/// A ray that ends at the first surface that it meets. Its direction has unit length.
struct Sight {
  Ray ray;
  Moment moment;
  Vec3 unused{0.0f};  ///< In place of padding, so that every byte is written, and in whole pieces.
};
static_assert(sizeof(Sight) == sizeof(Ray) + sizeof(Moment) + sizeof(Vec3));

Buffer<Glimpse> glimpse_media(const Device& device, const World& world, std::span<const Sight> sights);

/// Whether a medium counts as what a ray shows: if it hides most of the surface behind it, or has none there.
GLIMMER_HD bool is_shown(const Glimpse& glimpse, bool before_surface) {
  return glimpse.instance_opacity > (before_surface ? 0.5f : 0.03f);
}

}  // namespace glimmer
