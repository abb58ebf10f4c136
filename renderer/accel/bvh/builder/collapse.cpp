#include "glimmer/accel/bvh/builder/collapse.h"

#include <numeric>

#include "glimmer/device/launch.h"

namespace glimmer {
namespace {

/// Lays out levels until one is empty or there are too many. The counts stay on the device, and are looked at
/// only when the tree is likely to have ended.
kernels::CollapseCounts lay_out_levels(const Device& device, const CollapsePlans& plans,
                                       std::span<kernels::NodeLayout> layouts) {
  kernels::CollapseCounts counts{.level_sizes = {1}};
  Buffer<kernels::CollapseCounts> device_counts(device, 1);
  device_counts.set(0, counts);
  const auto most_nodes = static_cast<uint32_t>(layouts.size());
  uint32_t level = 0;
  size_t widest = 1;
  for (uint32_t end = highest_bit(most_nodes) * 3 / 4 + 2;
       counts.level_sizes[level] > 0 && level < kMaxTreeDepth; end += 3) {
    for (; level < min(end, kMaxTreeDepth);
         ++level, widest = std::min<size_t>(widest * kSlotCount, most_nodes)) {
      launch(device, WorkSize{static_cast<uint32_t>(widest), &device_counts.data()->level_sizes[level]},
             kernels::LayOutLevel{plans, layouts, device_counts.data(), level});
    }
    counts = download_value(device, device_counts.data());
  }
  return counts;
}

Buffer<CollapsePlan> plan_collapse(const Device& device, const BinaryTree& tree, LeafPolicy policy) {
  Buffer<CollapsePlan> plans(device, tree.leaf_count() - 1);
  launch(
      device, tree.leaf_count(),
      kernels::PlanCollapse{{tree.view(), plans.span(), policy}, no_arrivals(device, plans.size()).span()});
  return plans;
}

}  // namespace

float collapsed_cost(const Device& device, const BinaryTree& tree, LeafPolicy policy) {
  if (tree.leaf_count() < 2) return 0.0f;
  const Buffer<CollapsePlan> plans = plan_collapse(device, tree, policy);
  return download_value(device, plans.data() + download_value(device, tree.root.data())).costs[0];
}

std::optional<Hierarchy> collapse(const Device& device, const BinaryTree& tree, LeafPolicy policy) {
  const uint32_t leaf_count = tree.leaf_count();
  if (leaf_count == 0) return Hierarchy{};

  Buffer<CollapsePlan> inner_plans = plan_collapse(device, tree, policy);
  const CollapsePlans plans{tree.view(), inner_plans.span(), policy};

  // A tree has no more wide nodes than leaves. The first stands for the binary root.
  const Buffer<kernels::NodeLayout> layouts(device, leaf_count);
  device.backend().copy(&layouts.data()->source, tree.root.data(), sizeof(uint32_t));
  const auto level_sizes = lay_out_levels(device, plans, layouts.span()).level_sizes;
  if (level_sizes.back() > 0) return std::nullopt;
  inner_plans = {};  // Freed before the result is allocated, to lower the peak.

  Hierarchy hierarchy{.nodes = {device, std::accumulate(level_sizes.begin(), level_sizes.end(), size_t{0})},
                      .items = {device, leaf_count},
                      .bounds = tree.bounds};
  launch(device, hierarchy.nodes.size(),
         kernels::EncodeNodes{tree.view(), layouts.span(), hierarchy.nodes.span(), hierarchy.items.span()});
  return hierarchy;
}

}  // namespace glimmer
