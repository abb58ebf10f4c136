#include "glimmer/accel/bvh/builder/tree.h"

#include "glimmer/accel/bvh/builder/collapse.h"
#include "glimmer/accel/bvh/builder/morton.h"
#include "glimmer/accel/bvh/builder/reinsertion.h"
#include "glimmer/accel/bvh/builder/scan_leaves.h"
#include "glimmer/accel/bvh/builder/splitting.h"
#include "glimmer/device/launch.h"

namespace glimmer {
namespace {

/// Tracing is bound by loads, and a triangle takes three to a node's five, with fewer lanes to share them.
constexpr LeafPolicy kPrimitivePolicy{.cost = 0.9f, .most_in_slot = kMaxLeavesInSlot};
/// A point takes one load, and fuller slots save memory.
constexpr LeafPolicy kPointPolicy{.cost = 0.2f, .most_in_slot = kMaxLeavesInSlot};
constexpr LeafPolicy kInstancePolicy{.cost = 2.0f, .most_in_slot = 1};
constexpr float kSplitBudget = 0.2f;
/// Keeps the number of every binary node, pieces of split triangles included, within 31 bits.
constexpr uint64_t kMostPrimitives = 800'000'000;

ReinsertionEffort effort_for(const Device& device) {
  // The CPU refines with the cores that it renders with, so it takes only the moves that matter most.
  return device.is_cuda() ? ReinsertionEffort{.rounds = 48, .least_area = 0.5f}
                          : ReinsertionEffort{.rounds = 16, .least_area = 4.0f};
}

/// Cutting helps some scenes by a third and harms others as much, so each way is tried on a fast tree.
Buffer<Reference> best_references(const Device& device, const LeafSource& source,
                                  std::span<const Reference> wholes, const std::stop_token& stop) {
  const auto cut = [&](Cuts cuts) { return split_references(device, source, wholes, cuts, kSplitBudget); };
  std::pair best(kInfinity, Cuts::None);
  for (const Cuts cuts : {Cuts::None, Cuts::Slanted, Cuts::All}) {
    if (stop.stop_requested()) return cut(Cuts::None);
    const BinaryTree tree = build_binary_tree(device, cut(cuts).span(), Splits::Spatial);
    best = std::min(best, {collapsed_cost(device, tree, kPrimitivePolicy), cuts});
  }
  return cut(best.second);
}

/// Reinsertion lowers the cost of the binary tree, which is nearly always that of the wide one too.
BinaryTree build_refined_tree(const Device& device, std::span<const Reference> references, LeafPolicy policy,
                              const std::stop_token& stop) {
  BinaryTree tree = build_binary_tree(device, references, Splits::Spatial);
  const float cost = collapsed_cost(device, tree, policy);
  reinsert_subtrees(device, tree, effort_for(device), stop);
  if (collapsed_cost(device, tree, policy) <= cost) return tree;
  tree = {};
  return build_binary_tree(device, references, Splits::Spatial);
}

Hierarchy build_hierarchy(const Device& device, std::span<const Reference> references, LeafPolicy policy,
                          BuildQuality quality, const std::stop_token& stop) {
  BinaryTree binary = quality == BuildQuality::Fast ? build_binary_tree(device, references, Splits::Spatial)
                                                    : build_refined_tree(device, references, policy, stop);
  if (std::optional<Hierarchy> hierarchy = collapse(device, binary, policy)) return std::move(*hierarchy);
  // Too deep for the traversal stack. A balanced tree over fewer than 2^31 leaves never is.
  binary = build_binary_tree(device, references, Splits::Balanced);
  return collapse(device, binary, policy).value();
}

Tree build_scan_tree(const Device& device, const ScanView& scan, BuildQuality quality,
                     const std::stop_token& stop) {
  Buffer<Reference> references(device, scan.points.size());
  launch(device, references.size(), kernels::BoundScan{scan, references.span()});
  Hierarchy hierarchy = build_hierarchy(device, references.span(),
                                        scan.gaussians ? kPrimitivePolicy : kPointPolicy, quality, stop);
  references = {};
  const size_t count = hierarchy.items.size();
  Tree tree{{std::move(hierarchy.nodes), {device, scan.gaussians ? count : 0}, hierarchy.bounds},
            {device, scan.gaussians ? 0 : (count + PointLeaves::kCount - 1) / PointLeaves::kCount}};
  launch(device, count,
         kernels::WriteScanLeaves{scan, hierarchy.items.span(), tree.leaves.span(), tree.points.span()});
  return tree;
}

}  // namespace

Tree build_tree(const Device& device, std::span<const TreePart> parts, BuildQuality quality,
                const std::stop_token& stop) {
  std::vector<uint32_t> starts;
  uint64_t total = 0;
  for (const TreePart& part : parts) {
    starts.push_back(static_cast<uint32_t>(total));
    total += part.primitives.size();
  }
  if (total == 0) return {};
  if (total > kMostPrimitives) throw DeviceError("one tree cannot hold more than 800 million primitives");
  if (const ScanView& scan = parts[0].primitives.scan; !scan.empty())
    return build_scan_tree(device, scan, quality, stop);

  const Buffer<TreePart> device_parts(device, parts);
  const Buffer device_starts(device, starts);
  const LeafSource source{device_parts.span(), device_starts.span(), static_cast<uint32_t>(total)};
  Buffer<Reference> references(device, source.size);
  launch(device, source.size, kernels::BoundLeaves{source, references.span()});
  if (quality == BuildQuality::Refined) references = best_references(device, source, references.span(), stop);

  Hierarchy hierarchy = build_hierarchy(device, references.span(), kPrimitivePolicy, quality, stop);
  references = {};
  Buffer<Leaf> leaves(device, hierarchy.items.size());
  launch(device, leaves.size(), kernels::WriteLeaves{source, hierarchy.items.span(), leaves.span()});
  return {{std::move(hierarchy.nodes), std::move(leaves), hierarchy.bounds}};
}

TopLevel build_top_level(const Device& device, const TracerScene& scene, std::span<const uint8_t> is_listed,
                         std::span<const Tree> trees, const Tree& merged, BuildQuality quality) {
  std::vector<BoundedTree> bottoms;
  bottoms.reserve(trees.size() + 1);
  for (const PrimitiveSet& geometry : scene.geometries) {
    const Tree& tree = trees[bottoms.size()];
    const uint32_t flags = geometry.scan.empty() ? 0 : geometry.scan.gaussians ? kSplatsFlag : kPointsFlag;
    bottoms.push_back(
        geometry.voxels
            ? BoundedTree{TreeView::of(geometry.voxels), geometry.bounds}
            : BoundedTree{tree.view(), tree.bounds, flags, {geometry.bounds.center(), geometry.radius}});
  }
  bottoms.push_back({merged.view(), merged.bounds});
  const Buffer device_bottoms(device, bottoms);
  const Buffer<uint8_t> device_listed(device, is_listed);
  const TopLevelSource source{scene.device_instances, device_listed.span(), device_bottoms.span(),
                              scene.keys};

  const Buffer<Reference> references(device, source.instances.size() + 1);
  launch(device, references.size(), kernels::BoundInstances{source, references.span()});
  Hierarchy hierarchy = build_hierarchy(device, references.span(), kInstancePolicy, quality, {});
  Buffer<InstanceLeaf> leaves(device, hierarchy.items.size());
  launch(device, leaves.size(), kernels::WriteInstanceLeaves{source, hierarchy.items.span(), leaves.span()});
  return {std::move(hierarchy.nodes), std::move(leaves), hierarchy.bounds};
}

}  // namespace glimmer
