// How ranks share a render: frames in turn, or the samples of a still in equal runs.
#pragma once

#include <memory>

#include "glimmer/device/open_device.h"
#include "glimmer/engine/batch/communicator.h"
#include "glimmer/engine/batch/range.h"
#include "glimmer/engine/renderer.h"

namespace glimmer {

/// Starts MPI only if a launcher has started several processes. Throws if it has, and this build cannot join
/// them.
std::unique_ptr<Communicator> join_ranks();

/// Each rank on a machine takes the next GPU, starting from the chosen one, and they wrap round.
DeviceChoice device_for_rank(DeviceChoice choice, uint32_t local_rank, int gpu_count);

/// All must call it. The root throws if any rank describes its job differently.
void check_same_job(const Communicator& communicator, const std::string& job);

/// This rank's run. The root's is never empty, unless `samples` is.
Range share_of(Range samples, const Communicator& communicator);

struct PooledSamples {
  Ranges ranges;
  uint64_t nonfinite = 0;
};

/// All must call it, with a renderer that started at sample `first`. The root's then holds everyone's.
PooledSamples pool_samples(const Communicator& communicator, Renderer& renderer, uint32_t first);

}  // namespace glimmer
