// Only in scenes that move: gives the tracing stage the time of each ray in a queue. Times are drawn anew
// from a path's number, so the queues of a still scene have no room set aside for them.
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

}  // namespace glimmer::kernels
