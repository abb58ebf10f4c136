#include "glimmer/accel/scene_bvh.h"

#include "glimmer/device/launch.h"

namespace glimmer {
namespace {

/// A tree this small is one or two nodes, however it is built.
constexpr uint32_t kFewestToRefine = 24;

/// Whether so much precision is lost on the way into this space that hits there could not be trusted.
bool is_nearly_singular(const Mat3& to_world, const Mat3& to_local) {
  constexpr float kWorstCondition = 1e4f;
  return max_component(transform_magnitudes(to_local, transform_magnitudes(to_world, Vec3(1.0f)))) >
         kWorstCondition;
}

void place(Instance& instance, const Transform& to_world, const PrimitiveSet& geometry) {
  const Mat3 to_local = precise_inverse(to_world.linear);
  const bool is_usable =
      is_finite(to_local) && !(geometry.shapes.empty() && is_nearly_singular(to_world.linear, to_local));
  instance.to_world = to_world;
  instance.to_local = is_usable ? to_local : Mat3(0.0f);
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
    : device_(std::move(device)), geometries_(std::move(geometries)) {
  instances_.reserve(placements.size());
  for (const Placement& placement : placements) {
    place(instances_.emplace_back(Instance{.geometry = placement.geometry, .filtered = placement.filtered}),
          placement.to_world, geometries_.at(placement.geometry));
    filtered_count_ += placement.filtered;
  }
  initial_work_ = build_all();
}

BvhWork SceneBvh::build_all() {
  refiner_.reset();
  top_level_.reset();
  slots_ = std::vector<Slot>(geometries_.size() + 1);
  choose_merged();
  device_instances_ = Buffer(device_, instances_);

  BvhWork work;
  if (!merged().parts.empty()) {
    build_slot(merged());
    ++work.trees_built;
  }
  for (const Instance& instance : instances_) {
    if (instance.merged) continue;
    work.trees_built += ensure_tree(instance.geometry);
    work.top_level_built = true;
  }
  if (work.top_level_built) rebuild_top_level(BuildQuality::Fast);
  return work;
}

void SceneBvh::choose_merged() {
  std::vector<uint32_t> uses(geometries_.size());
  for (const Instance& instance : instances_) ++uses[instance.geometry];

  merged_shapes_ = false;
  for (uint32_t index = 0; index < instances_.size(); ++index) {
    Instance& instance = instances_[index];
    const PrimitiveSet& geometry = geometries_[instance.geometry];
    const bool has_shapes = !geometry.shapes.empty();
    const bool can_merge = !has_shapes || instance.to_world.linear == Mat3(1.0f);
    instance.merged = can_merge && (uses[instance.geometry] == 1 || is_flattened(instance));
    if (!instance.merged) continue;
    merged().parts.push_back({geometry, instance.to_world, index, instance.filtered ? kFilteredFlag : 0});
    merged_shapes_ |= has_shapes;
  }
}

bool SceneBvh::ensure_tree(uint32_t geometry) {
  Slot& slot = slots_[geometry];
  if (!slot.parts.empty()) return false;
  slot.parts.push_back({.primitives = geometries_[geometry]});
  build_slot(slot);
  return true;
}

void SceneBvh::build_slot(Slot& slot) {
  slot.tree = build_tree(device_, slot.parts, BuildQuality::Fast);
  slot.wants_refining = slot.tree.leaves.size() >= kFewestToRefine;
  has_fast_trees_ |= slot.wants_refining;
}

BvhWork SceneBvh::edit(std::span<const PlacementEdit> edits) {
  BvhWork work;
  bool merged_changed = false;
  bool flattened = false;
  for (const PlacementEdit& edit : edits) {
    Instance& instance = instances_.at(edit.instance);
    merged_changed |= instance.merged;
    filtered_count_ += int{edit.filtered} - int{instance.filtered};
    instance.filtered = edit.filtered;
    if (instance.to_world != edit.to_world) {
      place(instance, edit.to_world, geometries_[instance.geometry]);
      instance.merged = false;
      flattened |= is_flattened(instance);
      work.trees_built += ensure_tree(instance.geometry);
    }
    work.top_level_built |= !instance.merged;
  }
  if (flattened) return build_all();

  // One copy costs about as much as sending a few hundred more records.
  if (edits.size() * 256 > instances_.size()) {
    device_instances_.upload(instances_);
  } else {
    for (const PlacementEdit& edit : edits) device_instances_.set(edit.instance, instances_[edit.instance]);
  }
  if (merged_changed) retag_merged_leaves();
  if (work.top_level_built) rebuild_top_level(BuildQuality::Fast);
  return work;
}

BvhWork SceneBvh::replace_geometry(uint32_t geometry, const PrimitiveSet& primitives) {
  refiner_.reset();  // It may be reading the old primitives.
  has_fast_trees_ = true;
  geometries_.at(geometry) = primitives;
  slots_[geometry] = {};
  bool flattened = false;
  for (Instance& instance : instances_) {
    if (instance.geometry != geometry) continue;
    place(instance, instance.to_world, primitives);
    flattened |= is_flattened(instance);
    instance.merged = false;
  }
  if (flattened) return build_all();
  device_instances_.upload(instances_);
  retag_merged_leaves();
  ensure_tree(geometry);
  rebuild_top_level(BuildQuality::Fast);
  return {.trees_built = 1, .top_level_built = true};
}

void SceneBvh::retag_merged_leaves() {
  const Buffer<Leaf>& leaves = merged().tree.leaves;
  launch(device_, leaves.size(), kernels::RetagMergedLeaves{device_instances_.span(), leaves.span()});
}

void SceneBvh::rebuild_top_level(BuildQuality quality) {
  std::vector<BoundedTree> trees;
  trees.reserve(slots_.size());
  for (const Slot& slot : slots_) {
    trees.push_back({{slot.tree.nodes.data(), slot.tree.leaves.data()}, slot.tree.bounds});
  }
  top_level_ = build_top_level(device_, {device_instances_.span(), Buffer(device_, trees).span()}, quality);
}

void SceneBvh::refine_in_background() {
  if (refiner_ && refiner_->ready()) adopt_refined_trees();
  if (!refiner_ && has_fast_trees_) start_refiner();
}

void SceneBvh::refine_now() {
  while (refiner_ || has_fast_trees_) {
    if (!refiner_) start_refiner();
    adopt_refined_trees();
  }
}

void SceneBvh::start_refiner() {
  std::erase_if(merged().parts, [this](const TreePart& part) { return !instances_[part.instance].merged; });
  std::vector<TreeRefiner::Job> jobs;
  for (uint32_t id = 0; id < slots_.size(); ++id) {
    if (slots_[id].wants_refining) jobs.push_back({id, slots_[id].parts});
  }
  has_fast_trees_ = false;
  refiner_.emplace(device_, std::move(jobs));
}

void SceneBvh::adopt_refined_trees() {
  for (TreeRefiner::Result& result : refiner_->take(device_)) {
    slots_[result.id].tree = std::move(result.tree);
    slots_[result.id].wants_refining = false;
  }
  refiner_.reset();
  retag_merged_leaves();  // It was built from the instances as they were before any edit.
  if (top_level_) rebuild_top_level(BuildQuality::Refined);
}

BvhView SceneBvh::view() const {
  const bool has_filtered = filtered_count_ > 0;
  if (top_level_) {
    return {TraceVariant::Instances,
            has_filtered,
            {top_level_->nodes.data()},
            top_level_->leaves.data(),
            top_level_->bounds};
  }
  const Tree& tree = merged().tree;
  return {merged_shapes_ ? TraceVariant::Primitives : TraceVariant::Triangles,
          has_filtered,
          {tree.nodes.data(), tree.leaves.data()},
          nullptr,
          tree.bounds};
}

size_t SceneBvh::bytes() const {
  size_t total = top_level_ ? top_level_->bytes() : 0;
  for (const Slot& slot : slots_) total += slot.tree.bytes();
  return total;
}

}  // namespace glimmer
