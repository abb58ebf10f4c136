#include "glimmer/accel/bvh/bvh_tracer.h"

#include <algorithm>

#include "glimmer/accel/bvh/trace/trace.h"
#include "glimmer/accel/hit_filter.h"

namespace glimmer {
namespace {

/// A tree this small is one or two nodes, however it is built.
constexpr uint32_t kFewestToRefine = 24;

/// The merged tree holds triangles in the world, where a mirroring transform has reversed their winding.
uint32_t filter_flags(const MergedPiece& piece) {
  const bool swaps_sides = piece.filtering == Filtering::Backs && determinant(piece.to_world.linear) < 0.0f;
  return swaps_sides ? kFilterFrontFlag : static_cast<uint32_t>(piece.filtering);
}

}  // namespace

TracerWork BvhTracer::update(const TracerScene& scene, const TracerChanges& changes) {
  const bool loses_geometry = changes.kept_geometries.value_or(kNone) < trees_.size() ||
                              !changes.replaced_geometries.empty() || !changes.deformed_geometries.empty();
  const BuildPlan plan = layout_.update(scene, changes);
  if (refiner_ && (loses_geometry || plan.starts_anew)) {
    refiner_.reset();  // It may be reading primitives that are about to be freed.
    is_refinement_due_ = true;
  }
  scene_ = scene;
  if (plan.top_level_changed) top_level_.reset();
  for (const uint32_t geometry : plan.dropped_trees) {
    trees_[geometry] = {};
    fast_trees_.erase(geometry);
  }
  if (plan.starts_anew) {
    trees_.clear();
    merged_ = {};
    fast_trees_.clear();
    has_merged_shapes_ = std::ranges::any_of(
        layout_.pieces(), [](const MergedPiece& piece) { return !piece.primitives.shapes.empty(); });
  }
  trees_.resize(scene.geometries.size());

  const bool builds_merged = plan.starts_anew && !layout_.pieces().empty();
  if (builds_merged) build_fast_tree(kMerged);
  for (const uint32_t geometry : plan.new_trees) build_fast_tree(geometry);
  if (plan.pieces_changed ||
      (builds_merged && std::ranges::count(layout_.pieces(), kNone, &MergedPiece::instance) > 0))
    retag_merged_leaves();
  const bool builds_top_level = plan.top_level_changed && layout_.has_top_level();
  if (builds_top_level) rebuild_top_level(BuildQuality::Fast);
  return {static_cast<uint32_t>(plan.new_trees.size()) + (builds_merged ? 1 : 0), builds_top_level};
}

bool BvhTracer::can_follow_on_device(std::span<const uint32_t> instances) const {
  return std::ranges::all_of(instances,
                             [this](uint32_t index) { return layout_.in_top_level()[index] != 0; });
}

void BvhTracer::trace(const Device& queue, Query query, const RayBatch& batch,
                      const HitFilter* filter) const {
  trace_bvh(queue, view(), query, batch,
            filter && filter->matters_for(layout_.most_filtering()) ? filter : nullptr);
}

void BvhTracer::count_tests(const Device& queue, const RayBatch& batch, const HitFilter& filter,
                            uint32_t* tests) {
  count_bvh_tests(queue, view(), batch, filter, tests);
}

size_t BvhTracer::bytes() const {
  size_t total = merged_.bytes() + (top_level_ ? top_level_->node_and_leaf_bytes() : 0);
  for (const Tree& each : trees_) total += each.bytes();
  return total;
}

void BvhTracer::refine_in_background() {
  if (refiner_ && refiner_->ready()) adopt_refined_trees();
  if (!refiner_ && is_refinement_due_) start_refiner();
}

void BvhTracer::refine_now() {
  while (refiner_ || is_refinement_due_) {
    refine_in_background();
    if (refiner_) adopt_refined_trees();
  }
}

std::vector<TreePart> BvhTracer::parts_of(uint32_t id) const {
  if (id != kMerged) return {{.primitives = scene_.geometries[id]}};
  std::vector<TreePart> parts;
  for (const MergedPiece& piece : layout_.pieces()) {
    const uint32_t flags = static_cast<uint32_t>(parts.size()) << kPieceShift | filter_flags(piece);
    parts.push_back({piece.primitives, piece.to_world, piece.instance, flags});
  }
  return parts;
}

void BvhTracer::build_fast_tree(uint32_t id) {
  tree(id) = build_tree(device_, parts_of(id), BuildQuality::Fast);
  // A point cloud has none of these. Its points are alike and evenly spread, so its fast tree is a good one.
  if (tree(id).leaves.size() < kFewestToRefine) return;
  fast_trees_.insert(id);
  is_refinement_due_ = true;
}

void BvhTracer::retag_merged_leaves() {
  const Buffer pieces(device_, parts_of(kMerged));
  launch(device_, merged_.leaves.size(), kernels::RetagMergedLeaves{pieces.span(), merged_.leaves.span()});
}

void BvhTracer::rebuild_top_level(BuildQuality quality) {
  top_level_ = build_top_level(device_, scene_, layout_.in_top_level(), trees_, merged_, quality);
  has_voxels_or_scans_ = std::ranges::any_of(scene_.geometries, [](const PrimitiveSet& geometry) {
    return geometry.voxels || !geometry.scan.empty();
  });
}

void BvhTracer::start_refiner() {
  is_refinement_due_ = false;
  std::vector<TreeRefiner::Job> jobs;
  jobs.reserve(fast_trees_.size());
  for (const uint32_t id : fast_trees_) jobs.push_back({id, parts_of(id)});
  if (!jobs.empty()) refiner_.emplace(device_, std::move(jobs));
}

void BvhTracer::adopt_refined_trees() {
  std::vector<TreeRefiner::Result> results = refiner_->take(device_);
  refiner_.reset();
  const auto swap_trees = [&] {
    for (TreeRefiner::Result& result : results) {
      std::swap(tree(result.id), result.tree);
      fast_trees_.erase(result.id);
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

BvhView BvhTracer::view() const {
  if (top_level_) {
    return {scene_.keys || has_voxels_or_scans_ ? TraceVariant::General : TraceVariant::Instances,
            {top_level_->nodes.data()},
            top_level_->leaves.data(),
            top_level_->bounds,
            scene_.keys};
  }
  return {has_merged_shapes_ ? TraceVariant::Primitives : TraceVariant::Triangles,
          {merged_.nodes.data(), merged_.leaves.data()},
          nullptr,
          merged_.bounds};
}

}  // namespace glimmer
