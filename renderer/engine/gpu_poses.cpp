#include "glimmer/engine/gpu_poses.h"

#include "glimmer/device/buffer.h"
#include "glimmer/device/launch.h"

namespace glimmer {

std::shared_ptr<const Poses> read_poses(const Device& queue, std::shared_ptr<const PosedNodes> posed,
                                        const float* matrices, uint32_t rows) {
  const auto transforms = std::make_shared<const Buffer<Transform>>(queue, posed->nodes.size());
  const auto bad_count = zeroed_buffer<uint32_t>(queue, 1);
  launch(queue, transforms->size(), kernels::ReadPoses{matrices, rows, transforms->span(), bad_count.data()});
  if (download_value(queue, bad_count.data()) > 0) return nullptr;
  return std::make_shared<const Poses>(
      std::move(posed),
      std::make_shared<const GpuTransforms>(queue.cuda_queue().ordinal, transforms->data(),
                                            [transforms] { return transforms->download(); }));
}

}  // namespace glimmer
