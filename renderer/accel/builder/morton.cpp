#include "glimmer/accel/builder/morton.h"

#include "glimmer/device/algorithms.h"
#include "glimmer/device/launch.h"

namespace glimmer {

Bounds bound_references(const Device& device, std::span<const Reference> references) {
  if (references.empty()) return {};
  constexpr uint32_t kRun = kernels::MergeBoxes::kRun;
  Buffer<Reference> level;
  do {
    Buffer<Reference> merged(device, (references.size() + kRun - 1) / kRun);
    launch(device, merged.size(), kernels::MergeBoxes{references, merged.span()});
    level = std::move(merged);
    references = level.span();
  } while (level.size() > 1);
  return download_value(device, level.data()).box;
}

BinaryTree build_binary_tree(const Device& device, std::span<const Reference> references, Splits splits) {
  BinaryTree tree;
  tree.bounds = bound_references(device, references);
  if (tree.bounds.empty()) return tree;

  Buffer<uint64_t> keys(device, references.size());
  const Buffer<uint32_t> order(device, references.size());
  const auto empty_count = zeroed_buffer<uint32_t>(device, 1);
  launch(device, references.size(),
         kernels::ComputeMortonKeys{references, tree.bounds, keys.span(), order.span(), empty_count.data()});
  sort_by_key(device, keys.span(), order.span(), kernels::ComputeMortonKeys::kKeyBits);
  if (splits == Splits::Balanced) keys.fill_bytes(0);

  const size_t leaf_count = references.size() - download_value(device, empty_count.data());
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
