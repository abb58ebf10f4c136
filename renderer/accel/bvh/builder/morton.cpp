#include "glimmer/accel/bvh/builder/morton.h"

#include "glimmer/device/algorithms.h"
#include "glimmer/device/launch.h"

namespace glimmer {
namespace {

/// One reference around all of these, of which there must be some.
Buffer<Reference> merge_references(const Device& device, std::span<const Reference> references) {
  constexpr uint32_t kRun = kernels::MergeBoxes::kRun;
  Buffer<Reference> level;
  do {
    Buffer<Reference> merged(device, (references.size() + kRun - 1) / kRun);
    launch(device, merged.size(), kernels::MergeBoxes{references, merged.span()});
    level = std::move(merged);
    references = level.span();
  } while (level.size() > 1);
  return level;
}

}  // namespace

Bounds bound_references(const Device& device, std::span<const Reference> references) {
  return references.empty() ? Bounds{}
                            : download_value(device, merge_references(device, references).data()).box;
}

BinaryTree build_binary_tree(const Device& device, std::span<const Reference> references, Splits splits) {
  if (references.empty()) return {};
  const Buffer<Reference> all = merge_references(device, references);
  Buffer<uint64_t> keys(device, references.size());
  const Buffer<uint32_t> order(device, references.size());
  const auto device_summary = zeroed_buffer<kernels::ReferenceSummary>(device, 1);
  launch(
      device, references.size(),
      kernels::ComputeMortonKeys{references, all.data(), keys.span(), order.span(), device_summary.data()});
  sort_by_key(device, keys.span(), order.span(), kernels::ComputeMortonKeys::kKeyBits);
  if (splits == Splits::Balanced) keys.fill_bytes(0);  // Equal keys are split by position.

  const kernels::ReferenceSummary summary = download_value(device, device_summary.data());
  const size_t leaf_count = references.size() - summary.empty_count;
  if (leaf_count == 0) return {};
  BinaryTree tree{.bounds = summary.bounds};
  tree.nodes = Buffer<BinaryNode>(device, 2 * leaf_count - 1);
  tree.parents = Buffer<uint32_t>(device, tree.nodes.size());
  tree.root = Buffer<uint32_t>(device, 1);
  const Buffer<uint32_t> arrivals = no_arrivals(device, leaf_count - 1);
  launch(device, leaf_count,
         kernels::LinkSortedLeaves{references, keys.span(), order.span(), tree.view(), arrivals.span(),
                                   tree.root.data()});
  return tree;
}

}  // namespace glimmer
