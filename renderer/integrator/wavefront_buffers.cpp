#include "glimmer/integrator/wavefront_buffers.h"

namespace glimmer {

void WavefrontBuffers::reserve(const Device& device, const RenderSetup& setup, uint32_t batch_size,
                               bool parks) {
  if (const size_t n = batch_size; hits.size() < n) {
    *this = {};  // The old memory goes first, so that the two never add up.
    *this = {.paths = {PathBuffers(device, n), PathBuffers(device, n)},
             .hits = {device, n},
             .hit_instances = {device, n},
             .occluders = {device, n},
             .shadow_rays = {device, n},
             .pending_lights = {device, n},
             .chosen = {device, n}};
  }
  const size_t capacity = hits.size();
  if (parks && parked.size() < capacity) {
    parked = {};
    parked = {device, capacity};
  }
  const World& world = setup.world;
  const size_t timed = world.scene.keys ? capacity : 0;
  resize_buffer(path_times, device, timed);
  resize_buffer(shadow_times, device, timed);
  resize_buffer(ray_types, device,
                world.scene.visibilities || (world.has.culling && world.has.clear_surfaces) ? capacity : 0);
  resize_buffer(placed_hits, device, world.has.placed_textures ? capacity : 0);
  resize_buffer(counters, device, setup.bounce_limits().total + 2);

  const size_t at_splats = world.has.splats ? capacity : 0;
  resize_buffer(splats.rays, device, at_splats);
  resize_buffer(splats.hits, device, at_splats);
  resize_buffer(splats.instances, device, at_splats);
  resize_buffer(splats.lights, device, at_splats);

  const size_t at_panes = world.scene.panes.flags ? capacity : 0;
  resize_buffer(panes.rays, device, at_panes);
  resize_buffer(panes.lights, device, at_panes);
  resize_buffer(panes.interiors, device, at_panes);
  resize_buffer(panes.hits, device, at_panes);
  resize_buffer(panes.times, device, std::min(at_panes, timed));
  resize_buffer(panes.counters, device, world.scene.panes.flags ? 2 * kPaneRoundsAtOnce : 0);
}

}  // namespace glimmer
