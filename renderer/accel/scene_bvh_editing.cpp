// The part of SceneBvh that follows edits, by building as little as it can.
#include <algorithm>
#include <numeric>

#include "glimmer/accel/scene_bvh.h"
#include "glimmer/device/cpu/parallel_for.h"

namespace glimmer {
namespace {

/// Each tree costs a few dozen launches, however small it is. A drag repeats, so it is worth more of them.
constexpr uint32_t kMostTreesForMoving = 512;
constexpr uint32_t kMostTreesForAdding = 16;

std::vector<uint32_t> all_below(size_t count) {
  std::vector<uint32_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0u);
  return indices;
}

}  // namespace

BvhWork SceneBvh::edit(std::span<const PlacementEdit> edits) {
  std::vector<uint32_t> changed;
  for (const PlacementEdit& edit : edits) {
    Placement& placement = placements_.at(edit.instance);
    top_level_is_stale_ |= is_in_top_level(edit.instance);
    --filtering_counts_[placement.filtering];
    ++filtering_counts_[edit.filtering];
    placement = {edit.to_world, placement.geometry, edit.filtering, edit.hidden, edit.keys, edit.is_medium};
    pieces_.vacate(edit.instance);
    changed.push_back(edit.instance);
  }
  return settle(changed, kMostTreesForMoving);
}

BvhWork SceneBvh::rearrange(std::vector<PrimitiveSet> geometries, uint32_t kept,
                            std::span<const Placement> placements) {
  pieces_.vacate_all();
  forget_geometries(kept, static_cast<uint32_t>(geometries_.size()));
  deforming_.erase(deforming_.lower_bound(kept), deforming_.end());
  geometries_ = std::move(geometries);
  slots_.resize(geometries_.size());
  placements_.assign(placements.begin(), placements.end());
  instances_.resize(placements_.size());
  filtering_counts_.clear();
  for (const Placement& placement : placements_) ++filtering_counts_[placement.filtering];
  if (kept == 0) return build_all();
  top_level_is_stale_ = true;
  return settle(all_below(placements_.size()), kMostTreesForAdding);
}

BvhWork SceneBvh::replace_geometry(uint32_t geometry, const PrimitiveSet& primitives) {
  std::vector<uint32_t> users;
  replace_geometries(std::array{GeometryEdit{geometry, primitives}}, users);
  return settle(users, 1);
}

BvhWork SceneBvh::play(const InstanceMoves& moves, std::span<const GeometryEdit> deformed) {
  std::vector<uint32_t> changed(moves.instances.begin(), moves.instances.end());
  parallel_for(static_cast<uint32_t>(changed.size()), [&](uint32_t begin, uint32_t end) {
    for (const uint32_t index : moves.instances.subspan(begin, end - begin))
      moves.place(index, placements_.at(index));
  });
  for (const uint32_t index : changed) pieces_.vacate(index);
  top_level_is_stale_ = true;
  replace_geometries(deformed, changed);
  return admit_deforming(deformed) ? build_all() : settle(changed, kMostTreesForMoving);
}

/// A few deforming meshes get trees of their own, and many are quicker to build as part of the merged tree.
/// Returns whether that must be built anew: rays would search the boxes of an erased piece in vain.
bool SceneBvh::admit_deforming(std::span<const GeometryEdit> deformed) {
  if (deformed.size() > kMostTreesForAdding) {
    deforming_.clear();
    return true;
  }
  bool any_is_new = false;
  for (const GeometryEdit& edit : deformed) any_is_new |= deforming_.insert(edit.geometry).second;
  return any_is_new;
}

/// Adds their instances to `changed`, unless they are there.
void SceneBvh::replace_geometries(std::span<const GeometryEdit> edits, std::vector<uint32_t>& changed) {
  if (edits.empty()) return;
  std::vector<bool> is_replaced(geometries_.size());
  for (const auto& [geometry, primitives] : edits) {
    geometries_.at(geometry) = primitives;
    is_replaced[geometry] = true;
  }
  std::vector<bool> is_listed(placements_.size());
  for (const uint32_t index : changed) is_listed[index] = true;
  for (uint32_t index = 0; index < placements_.size(); ++index) {
    if (is_listed[index] || !is_replaced[placements_[index].geometry]) continue;
    pieces_.vacate(index);
    changed.push_back(index);
  }
  for (const GeometryEdit& edit : edits) forget_geometries(edit.geometry, edit.geometry + 1);
  top_level_is_stale_ = true;
}

void SceneBvh::forget_geometries(uint32_t first, uint32_t end) {
  if (first >= end) return;
  has_fast_trees_ |= refiner_.has_value();
  refiner_.reset();  // It may be reading their primitives.
  pieces_.forget_geometries(first, end);
  for (uint32_t geometry = first; geometry < end; ++geometry) slots_[geometry] = {};
}

/// Finds each of these instances, which have no piece, a vacant one or a place in the top level.
BvhWork SceneBvh::settle(std::span<const uint32_t> changed, uint32_t most_trees) {
  parallel_for(static_cast<uint32_t>(changed.size()), [&](uint32_t begin, uint32_t end) {
    for (const uint32_t index : changed.subspan(begin, end - begin))
      instances_[index] = make_instance(placements_[index], geometries_.at(placements_[index].geometry));
  });
  std::set<uint32_t> treeless;
  for (const uint32_t index : changed) {
    const Placement& placement = placements_[index];
    Instance& instance = instances_[index];
    instance.merged = !placement.hidden && may_merge(instance) && pieces_.occupy(index, placement);
    if (!is_in_top_level(index)) continue;
    top_level_is_stale_ = true;
    if (geometries_[placement.geometry].voxels) continue;
    if (!slots_[placement.geometry].is_built) treeless.insert(placement.geometry);
    if (is_flattened(instance) || treeless.size() > most_trees) return build_all();
  }

  BvhWork work;
  for (const uint32_t geometry : treeless) work.trees_built += ensure_tree(geometry);
  upload_instances(changed);
  if (pieces_.take_news()) retag_merged_leaves();
  if (!std::exchange(top_level_is_stale_, false)) return work;
  top_level_.reset();
  work.top_level_built = needs_top_level();
  if (work.top_level_built) rebuild_top_level(BuildQuality::Fast);
  return work;
}

void SceneBvh::upload_instances(std::span<const uint32_t> changed) {
  // One copy costs about as much as sending a few hundred more records.
  if (device_instances_.size() != instances_.size() || changed.size() * 256 > instances_.size()) {
    device_instances_ = Buffer(device_, instances_);
  } else {
    for (const uint32_t index : changed) device_instances_.set(index, instances_[index]);
  }
}

bool SceneBvh::needs_top_level() const {
  for (uint32_t index = 0; index < instances_.size(); ++index) {
    if (is_in_top_level(index)) return true;
  }
  return false;
}

}  // namespace glimmer
