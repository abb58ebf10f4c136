// These give the tracer each ray's time and type, in the scenes that need them. Both follow from what a path
// carries anyway, so the queues of other scenes have no room set aside for them.
#pragma once

#include "glimmer/integrator/queues.h"
#include "glimmer/integrator/wave.h"

namespace glimmer::kernels {

/// `Entry` is PathTag or PendingLight.
template <class Entry>
struct StampTimes {
  Wave wave;
  uint32_t seed;
  std::span<const Entry> entries;
  std::span<float> times;

  GLIMMER_HD void operator()(uint32_t index) const {
    times[index] = moment_of(wave.sampler(seed, wave.path_of_sum(entries[index].path))).time;
  }
};

struct StampTypes {
  std::span<const PathTag> tags;
  std::span<RayType> types;

  GLIMMER_HD void operator()(uint32_t index) const { types[index] = tags[index].ray_type(); }
};

}  // namespace glimmer::kernels
