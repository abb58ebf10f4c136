#include "glimmer/accel/instance_layout.h"

#include <algorithm>
#include <numeric>

namespace glimmer {
namespace {

/// Each tree costs a few dozen launches, however small it is. A drag repeats, so it is worth more of them.
constexpr uint32_t kMostTreesForMoving = 512;
constexpr uint32_t kMostTreesForAdding = 16;

bool may_merge(const Instance& instance, const PrimitiveSet& geometry) {
  const bool turns_shapes = !geometry.shapes.empty() && instance.to_world.linear != Mat3(1.0f);
  return !instance.moves() && !instance.is_medium && !geometry.voxels && geometry.scan.empty() &&
         !turns_shapes;
}

}  // namespace

BuildPlan InstanceLayout::update(const TracerScene& scene, const TracerChanges& changes) {
  BuildPlan plan;
  const std::vector<uint32_t> changed = release_instances(scene, changes);
  note_filtering(scene, changed);
  if (changes.kept_geometries) {
    drop_geometries(*changes.kept_geometries, static_cast<uint32_t>(has_tree_.size()), plan);
    deforming_.erase(deforming_.lower_bound(*changes.kept_geometries), deforming_.end());
    has_tree_.resize(scene.geometries.size());
    in_top_level_.assign(scene.instances.size(), false);
    plan.top_level_changed = true;
  }
  for (const std::span<const uint32_t> geometries :
       {changes.replaced_geometries, changes.deformed_geometries}) {
    for (const uint32_t geometry : geometries) drop_geometries(geometry, geometry + 1, plan);
  }
  const bool must_merge_anew = admit_deforming(changes.deformed_geometries) || changes.kept_geometries == 0u;
  const uint32_t most_trees = changes.kept_geometries ? kMostTreesForAdding : kMostTreesForMoving;
  if (must_merge_anew || !place(scene, changed, most_trees, plan)) return lay_out_anew(scene);
  plan.pieces_changed = pieces_.take_changes();
  return plan;
}

bool InstanceLayout::has_top_level() const {
  return std::ranges::find(in_top_level_, true) != in_top_level_.end();
}

void InstanceLayout::drop_geometries(uint32_t first, uint32_t end, BuildPlan& plan) {
  if (first >= end) return;
  pieces_.forget_geometries(first, end);
  for (uint32_t geometry = first; geometry < end; ++geometry) {
    if (has_tree_[geometry]) plan.dropped_trees.push_back(geometry);
    has_tree_[geometry] = false;
  }
}

/// Takes the instances that need a new place out of the merged tree, and returns them.
std::vector<uint32_t> InstanceLayout::release_instances(const TracerScene& scene,
                                                        const TracerChanges& changes) {
  std::vector<uint32_t> changed(changes.instances.begin(), changes.instances.end());
  if (changes.kept_geometries) {
    pieces_.vacate_all();
    changed.resize(scene.instances.size());
    std::iota(changed.begin(), changed.end(), 0u);
    return changed;
  }
  if (!changes.replaced_geometries.empty() || !changes.deformed_geometries.empty()) {
    std::vector<bool> is_replaced(scene.geometries.size());
    for (const uint32_t geometry : changes.replaced_geometries) is_replaced[geometry] = true;
    for (const uint32_t geometry : changes.deformed_geometries) is_replaced[geometry] = true;
    std::vector<bool> is_listed(scene.instances.size());
    for (const uint32_t index : changed) is_listed[index] = true;
    for (uint32_t index = 0; index < scene.instances.size(); ++index) {
      if (!is_listed[index] && is_replaced[scene.instances[index].geometry]) changed.push_back(index);
    }
  }
  for (const uint32_t index : changed) pieces_.vacate(index);
  return changed;
}

void InstanceLayout::note_filtering(const TracerScene& scene, std::span<const uint32_t> changed) {
  filtering_.resize(scene.instances.size());
  for (const uint32_t index : changed) filtering_[index] = scene.instances[index].filtering;
  most_filtering_ = filtering_.empty() ? Filtering::None : std::ranges::max(filtering_);
}

/// A few deforming meshes get trees of their own, and many are quicker to build as part of the merged tree.
/// Returns whether that must be built anew, since rays would search the boxes of a vacant piece in vain.
bool InstanceLayout::admit_deforming(std::span<const uint32_t> deformed) {
  if (deformed.size() > kMostTreesForAdding) {
    deforming_.clear();
    return true;
  }
  bool any_is_new = false;
  for (const uint32_t geometry : deformed) any_is_new |= deforming_.insert(geometry).second;
  return any_is_new;
}

/// Finds each instance a vacant piece or a place in the top level. Returns false if that cannot be done
/// cheaply.
bool InstanceLayout::place(const TracerScene& scene, std::span<const uint32_t> changed, uint32_t most_trees,
                           BuildPlan& plan) {
  for (const uint32_t index : changed) {
    const Instance& instance = scene.instances[index];
    plan.top_level_changed |= std::exchange(in_top_level_[index], false) != 0;
    if (!instance.is_surface() || (!instance.moves() && pieces_.occupy(index, instance))) continue;
    add_to_top_level(scene, index, plan);
    const bool needs_merging =
        is_flattened(instance) && may_merge(instance, scene.geometries[instance.geometry]);
    if (needs_merging || plan.new_trees.size() > most_trees) return false;
  }
  return true;
}

/// What is hidden gets its piece too, so that showing it is cheap.
BuildPlan InstanceLayout::lay_out_anew(const TracerScene& scene) {
  std::vector<uint32_t> uses(scene.geometries.size());
  for (const Instance& instance : scene.instances) ++uses.at(instance.geometry);
  pieces_ = {};
  has_tree_.assign(scene.geometries.size(), false);
  in_top_level_.assign(scene.instances.size(), false);

  BuildPlan plan{.starts_anew = true, .top_level_changed = true};
  for (uint32_t index = 0; index < scene.instances.size(); ++index) {
    const Instance& instance = scene.instances[index];
    const PrimitiveSet& geometry = scene.geometries[instance.geometry];
    const bool prefers_own_tree = uses[instance.geometry] > 1 || deforming_.contains(instance.geometry);
    const bool gets_piece = may_merge(instance, geometry) &&
                            (!prefers_own_tree || (!instance.is_hidden && is_flattened(instance)));
    if (gets_piece) pieces_.add(geometry, instance);
    if (!instance.is_surface()) continue;
    if (gets_piece) {
      pieces_.occupy(index, instance);
    } else {
      add_to_top_level(scene, index, plan);
    }
  }
  pieces_.take_changes();
  return plan;
}

/// Voxels are their own tree.
void InstanceLayout::add_to_top_level(const TracerScene& scene, uint32_t instance, BuildPlan& plan) {
  in_top_level_[instance] = true;
  plan.top_level_changed = true;
  const uint32_t geometry = scene.instances[instance].geometry;
  if (has_tree_[geometry] || scene.geometries[geometry].voxels) return;
  has_tree_[geometry] = true;
  plan.new_trees.push_back(geometry);
}

}  // namespace glimmer
