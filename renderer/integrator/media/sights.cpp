#include "glimmer/integrator/media/sights.h"

#include "glimmer/integrator/media/veil.h"

namespace glimmer {

Buffer<Glimpse> glimpse_media(const Device& device, const World& world, std::span<const Sight> sights) {
  Buffer<Glimpse> glimpses(device, sights.size());
  launch(device, sights.size(), kernels::GlimpseMedia{world.bvh, world.scene, sights, glimpses.span()});
  return glimpses;
}

}  // namespace glimmer
