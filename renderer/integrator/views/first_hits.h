// Passes that need only the first thing that each camera ray meets.
#pragma once

#include <functional>

#include "glimmer/film/pass_arrays.h"
#include "glimmer/integrator/world.h"

namespace glimmer {

/// The lists are on the host.
struct CenterViews {
  ImageSize size;
  std::span<const CameraRays> cameras;
  std::span<const CameraRays> flow_cameras;  ///< One for each of those, if flow is wanted.
  PastFrame flow_scene;
  std::span<const uint32_t> nodes;  ///< By instance.
};

/// Queues the passes that go through the pixels' centres. It calls `poll` between batches.
void describe_views(const Device& device, const Tracer& tracer, const World& world, const CenterViews& views,
                    const PassArrays& arrays, const std::function<void()>& poll);

/// Six ranks of Cryptomatte, two to an image.
using Matte = std::array<FloatImage, 3>;

/// Of the rays that the first `samples` of each pixel start with, of which there may be 255. Each of
/// `id_lists` gives a matte, and has the bits of a float for each instance.
std::vector<Matte> render_mattes(const Device& device, const RenderSetup& setup, ImageSize size,
                                 uint32_t samples, std::span<const std::vector<uint32_t>> id_lists);

}  // namespace glimmer
