#include "glimmer/accel/scene_bvh.h"

#include <numeric>

#include "glimmer/device/launch.h"

namespace glimmer {
namespace {

/// A tree this small is one or two nodes, however it is built.
constexpr uint32_t kFewestToRefine = 24;

/// Each tree costs a few dozen launches, however small it is. A drag repeats, so it is worth more of them.
constexpr uint32_t kMostTreesForMoving = 512;
constexpr uint32_t kMostTreesForAdding = 16;

/// Whether so much precision is lost on the way into this space that hits there could not be trusted.
bool is_nearly_singular(const Mat3& to_world, const Mat3& to_local) {
  constexpr float kWorstCondition = 1e4f;
  return max_component(transform_magnitudes(to_local, transform_magnitudes(to_world, Vec3(1.0f)))) >
         kWorstCondition;
}

/// A hidden instance is given no way into its space, which keeps it out of the top level.
Instance make_instance(const Placement& placement, const PrimitiveSet& geometry) {
  const Mat3& to_world = placement.to_world.linear;
  // One that moves finds its inverse anew for each ray, and may well start from no size at all.
  const bool moves = placement.keys.segments > 0;
  const Mat3 to_local = moves ? Mat3(1.0f) : precise_inverse(to_world);
  const bool is_usable = !placement.hidden && is_finite(to_local) &&
                         (moves || !geometry.shapes.empty() || !is_nearly_singular(to_world, to_local));
  return {.to_world = placement.to_world,
          .to_local = is_usable ? to_local : Mat3(0.0f),
          .geometry = placement.geometry,
          .filtered = placement.filtered,
          .is_medium = placement.is_medium,
          .segments = static_cast<uint16_t>(placement.keys.segments),
          .first_key = placement.keys.first};
}

bool may_merge(const Instance& instance) { return !instance.moves() && !instance.is_medium; }

std::vector<uint32_t> all_below(size_t count) {
  std::vector<uint32_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0u);
  return indices;
}

/// Squashed into a plane, yet still with some area. No ray can be taken into its space, so it must be merged.
bool is_flattened(const Instance& instance) {
  const Mat3& m = instance.to_world.linear;
  if (instance.to_local != Mat3(0.0f)) return false;
  return length_squared(cross(m[0], m[1])) + length_squared(cross(m[1], m[2])) +
             length_squared(cross(m[2], m[0])) >
         0.0f;
}

}  // namespace

SceneBvh::SceneBvh(Device device, std::vector<PrimitiveSet> geometries, std::span<const Placement> placements)
    : device_(std::move(device)) {
  initial_work_ = rearrange(std::move(geometries), 0, placements);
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

bool SceneBvh::needs_top_level() const {
  for (uint32_t index = 0; index < instances_.size(); ++index) {
    if (is_in_top_level(index)) return true;
  }
  return false;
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

BvhWork SceneBvh::edit(std::span<const PlacementEdit> edits) {
  std::vector<uint32_t> changed;
  for (const PlacementEdit& edit : edits) {
    Placement& placement = placements_.at(edit.instance);
    top_level_is_stale_ |= is_in_top_level(edit.instance);
    filtered_count_ += int{edit.filtered} - int{placement.filtered};
    placement = {edit.to_world, placement.geometry, edit.filtered, edit.hidden, edit.keys, edit.is_medium};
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
  filtered_count_ = static_cast<uint32_t>(std::ranges::count_if(placements_, &Placement::filtered));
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

BvhView SceneBvh::view() const {
  const bool has_filtered = filtered_count_ > 0;
  if (top_level_) {
    return {keys_.empty() && !has_voxels_ ? TraceVariant::Instances : TraceVariant::General,
            has_filtered,
            {top_level_->nodes.data()},
            top_level_->leaves.data(),
            top_level_->bounds,
            keys(),
            has_media_};
  }
  const Tree& tree = merged_.tree;
  return {merged_shapes_ ? TraceVariant::Primitives : TraceVariant::Triangles,
          has_filtered,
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
