#include "glimmer/accel/scene_bvh.h"

#include <algorithm>

#include "glimmer/device/launch.h"

namespace glimmer {
namespace {

/// A tree this small is one or two nodes, however it is built.
constexpr uint32_t kFewestToRefine = 24;

}  // namespace

SceneBvh::SceneBvh(Device device, std::vector<PrimitiveSet> geometries, std::span<const Placement> placements)
    : device_(std::move(device)) {
  rearrange(std::move(geometries), 0, placements);
}

BvhWork SceneBvh::build_all() {
  refiner_.reset();
  top_level_.reset();
  top_level_is_stale_ = false;
  slots_ = std::vector<Slot>(geometries_.size());
  merged_ = {};
  choose_merged();
  device_instances_ = Buffer(device_, instances_);

  BvhWork work;
  if (!pieces_.parts().empty()) {
    build_slot(merged_, pieces_.parts());
    if (pieces_.has_vacancies()) retag_merged_leaves();
    ++work.trees_built;
  }
  for (uint32_t index = 0; index < instances_.size(); ++index) {
    if (!is_in_top_level(index)) continue;
    work.trees_built += ensure_tree(instances_[index].geometry);
    work.top_level_built = true;
  }
  if (work.top_level_built) rebuild_top_level(BuildQuality::Fast);
  return work;
}

/// What is hidden gets its piece too, so that showing it is cheap.
void SceneBvh::choose_merged() {
  std::vector<uint32_t> uses(geometries_.size());
  for (const Placement& placement : placements_) ++uses.at(placement.geometry);

  pieces_ = {};
  merged_shapes_ = false;
  for (uint32_t index = 0; index < placements_.size(); ++index) {
    const Placement& placement = placements_[index];
    const PrimitiveSet& geometry = geometries_[placement.geometry];
    Instance& instance = instances_[index] = make_instance(placement, geometry);
    const bool has_shapes = !geometry.shapes.empty();
    if (has_shapes && placement.to_world.linear != Mat3(1.0f)) continue;
    if (!may_merge(instance) || geometry.voxels) continue;
    const bool prefers_own_tree = uses[placement.geometry] > 1 || deforming_.contains(placement.geometry);
    if (prefers_own_tree && (placement.hidden || !is_flattened(instance))) continue;
    pieces_.add(geometry, placement);
    instance.merged = !placement.hidden && pieces_.occupy(index, placement);
    merged_shapes_ |= has_shapes;
  }
  pieces_.take_news();
}

bool SceneBvh::is_in_top_level(uint32_t instance) const {
  return !instances_[instance].merged && !placements_[instance].hidden;
}

bool SceneBvh::ensure_tree(uint32_t geometry) {
  if (slots_[geometry].is_built || geometries_[geometry].voxels) return false;
  build_slot(slots_[geometry], std::array{TreePart{.primitives = geometries_[geometry]}});
  return true;
}

void SceneBvh::build_slot(Slot& slot, std::span<const TreePart> parts) {
  slot.tree = build_tree(device_, parts, BuildQuality::Fast);
  slot.is_built = true;
  slot.wants_refining = slot.tree.leaves.size() >= kFewestToRefine;
  has_fast_trees_ |= slot.wants_refining;
}

void SceneBvh::retag_merged_leaves() {
  const Buffer pieces(device_, pieces_.parts());
  const Buffer<Leaf>& leaves = merged_.tree.leaves;
  launch(device_, leaves.size(), kernels::RetagMergedLeaves{pieces.span(), leaves.span()});
}

void SceneBvh::rebuild_top_level(BuildQuality quality) {
  const auto bounded = [](const Tree& tree) {
    return BoundedTree{{tree.nodes.data(), tree.leaves.data()}, tree.bounds};
  };
  std::vector<BoundedTree> trees;
  trees.reserve(slots_.size() + 1);
  for (uint32_t index = 0; index < slots_.size(); ++index) {
    const PrimitiveSet& geometry = geometries_[index];
    trees.push_back(geometry.voxels ? BoundedTree{TreeView::of(geometry.voxels), geometry.voxel_bounds}
                                    : bounded(slots_[index].tree));
  }
  trees.push_back(bounded(merged_.tree));
  has_voxels_ = std::ranges::any_of(placements_, [&](const Placement& placement) {
    return !placement.hidden && geometries_[placement.geometry].voxels;
  });
  top_level_ =
      build_top_level(device_, {device_instances_.span(), Buffer(device_, trees).span(), keys()}, quality);
  has_media_ = !top_level_->leaves.empty() && std::ranges::any_of(placements_, [](const Placement& each) {
    return each.is_medium && !each.hidden;
  });
}

Filtering SceneBvh::most_filtering() const {
  Filtering most = Filtering::None;
  for (const auto& [filtering, count] : filtering_counts_) {
    if (count > 0) most = filtering;
  }
  return most;
}

BvhView SceneBvh::view() const {
  if (top_level_) {
    return {keys_.empty() && !has_voxels_ ? TraceVariant::Instances : TraceVariant::General,
            most_filtering(),
            {top_level_->nodes.data()},
            top_level_->leaves.data(),
            top_level_->bounds,
            keys(),
            has_media_};
  }
  const Tree& tree = merged_.tree;
  return {merged_shapes_ ? TraceVariant::Primitives : TraceVariant::Triangles,
          most_filtering(),
          {tree.nodes.data(), tree.leaves.data()},
          nullptr,
          tree.bounds};
}

size_t SceneBvh::bytes() const {
  size_t total = merged_.tree.bytes() + (top_level_ ? top_level_->bytes() : 0);
  for (const Slot& slot : slots_) total += slot.tree.bytes();
  return total;
}

}  // namespace glimmer
