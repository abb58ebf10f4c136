#include "glimmer/accel/builder/collapse.h"

#include "glimmer/device/launch.h"

namespace glimmer {
namespace {

Buffer<WideNode> concatenate(const Device& device, const std::vector<Buffer<WideNode>>& levels,
                             size_t total) {
  Buffer<WideNode> nodes(device, total);
  size_t first = 0;
  for (const Buffer<WideNode>& level : levels) {
    nodes.upload(level.span(), first);
    first += level.size();
  }
  return nodes;
}

}  // namespace

std::optional<Hierarchy> collapse(const Device& device, const BinaryTree& tree, LeafPolicy policy) {
  const uint32_t leaf_count = tree.leaf_count();
  if (leaf_count == 0) return Hierarchy{};

  const Buffer<CollapsePlan> inner_plans(device, leaf_count - 1);
  const CollapsePlans plans{tree.view(), inner_plans.span(), policy};
  launch(device, leaf_count, kernels::PlanCollapse{plans, no_arrivals(device, leaf_count - 1).span()});

  Buffer<uint32_t> items(device, leaf_count);
  Buffer<uint32_t> sources(device, leaf_count);
  sources.upload(tree.root.span());
  Buffer<kernels::CollapseCounts> counts(device, 1);
  counts.set(0, {.nodes = 1, .leaves = 0});

  std::vector<Buffer<WideNode>> levels;
  uint32_t begin = 0;
  for (uint32_t end = 1; begin != end;) {
    if (levels.size() == kMaxTreeDepth) return std::nullopt;
    const Buffer<WideNode>& level = levels.emplace_back(device, end - begin);
    launch(device, level.size(),
           kernels::EmitWideNodes{plans, sources.span(), begin, level.span(), items.span(), counts.data()});
    begin = std::exchange(end, download_value(device, counts.data()).nodes);
  }
  return Hierarchy{concatenate(device, levels, begin), std::move(items), tree.bounds,
                   static_cast<uint32_t>(levels.size())};
}

}  // namespace glimmer
