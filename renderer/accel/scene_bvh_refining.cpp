// The part of SceneBvh that swaps its fast trees for refined ones.
#include "glimmer/accel/scene_bvh.h"

namespace glimmer {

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
  std::vector<TreeRefiner::Job> jobs;
  for (uint32_t id = 0; id < slots_.size(); ++id) {
    if (slots_[id].wants_refining) jobs.push_back({id, {{.primitives = geometries_[id]}}});
  }
  if (merged_.wants_refining) jobs.push_back({kNone, pieces_.parts()});
  has_fast_trees_ = false;
  refiner_.emplace(device_, std::move(jobs));
}

void SceneBvh::adopt_refined_trees() {
  std::vector<TreeRefiner::Result> results = refiner_->take(device_);
  refiner_.reset();
  const auto swap_trees = [&] {
    for (TreeRefiner::Result& result : results) {
      Slot& slot = result.id == kNone ? merged_ : slots_[result.id];
      std::swap(slot.tree, result.tree);
      slot.wants_refining = false;
    }
  };
  swap_trees();
  try {
    retag_merged_leaves();  // It was built from the instances as they were before any edit.
    if (top_level_) rebuild_top_level(BuildQuality::Refined);
  } catch (const OutOfDeviceMemory&) {
    swap_trees();  // The top level still leads to the fast ones.
  } catch (const std::bad_alloc&) {
    swap_trees();
  }
}

}  // namespace glimmer
