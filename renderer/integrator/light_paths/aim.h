// Learns which parts of the casters send light into the picture, and how much of the picture that light is.
#pragma once

#include <span>
#include <vector>

#include "glimmer/device/atomic.h"
#include "glimmer/integrator/queues.h"

namespace glimmer {

/// The interval of Casters is cut into this many bins.
inline constexpr uint32_t kAimBins = 1u << 14;

/// Sums in fixed point, so that they do not depend on the order of the threads.
struct AimTally {
  static constexpr uint32_t kPictureSlots = 256;  ///< Threads would queue for a single one.

  std::span<uint64_t>
      sums;  ///< The light that each bin gave, and then the picture's. It is empty once learning is over.
  float brightest = 0.0f;  ///< More counts as this much.

  GLIMMER_HD void add_caustic(uint32_t bin, float light) const { add(bin, light); }
  GLIMMER_HD void add_sample(uint32_t path, float light) const {
    add(kAimBins + path % kPictureSlots, light);
  }

 private:
  GLIMMER_HD void add(uint32_t slot, float light) const {
    if (!sums.empty() && light > 0.0f)
      atomic_add(sums[slot], static_cast<uint64_t>(saturate(light / brightest) * 0x1p30f));
  }
};

/// The weights with which to choose the bins. None is zero, so the result converges whatever was learned.
std::vector<float> aim_weights(std::span<const uint64_t> sums);

/// The share of the picture's light that photons gave.
float caustic_share(std::span<const uint64_t> sums);

namespace kernels {

struct TallySamples {
  std::span<const PathRadiance> radiance;
  AimTally tally;

  GLIMMER_HD void operator()(uint32_t path) const { tally.add_sample(path, average(radiance[path].value)); }
};

}  // namespace kernels
}  // namespace glimmer
