#include "glimmer/accel/bvh/builder/reinsertion.h"

#include "glimmer/device/launch.h"

namespace glimmer {

void reinsert_subtrees(const Device& device, BinaryTree& tree, ReinsertionEffort effort,
                       const std::stop_token& stop) {
  const uint32_t leaf_count = tree.leaf_count();
  if (leaf_count < 3 || effort.rounds == 0) return;
  const size_t node_count = tree.nodes.size();
  const float least_area = effort.least_area * tree.bounds.half_area() / static_cast<float>(leaf_count);
  const Buffer<kernels::Move> moves(device, node_count);
  Buffer<uint64_t> claims(device, node_count);

  for (uint32_t round = 0; round < effort.rounds && !stop.stop_requested(); ++round) {
    claims.fill_bytes(0);
    launch(device, node_count,
           kernels::FindMoves{tree.view(), moves.span(), claims.span(), round, least_area});
    launch(device, node_count, kernels::SettleMoves{tree.view(), moves.span(), claims.span()});
    launch(device, node_count, kernels::ApplyMoves{tree.view(), moves.span()});
    launch(device, leaf_count, kernels::RefitBoxes{tree.view(), no_arrivals(device, leaf_count - 1).span()});
    device.synchronize();  // Or all rounds would be queued before a stop could be seen.
  }
}

}  // namespace glimmer
