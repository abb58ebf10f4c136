#pragma once

#include <optional>
#include <set>

#include "glimmer/accel/bvh/bvh_view.h"
#include "glimmer/accel/bvh/tree_refiner.h"
#include "glimmer/accel/instance_layout.h"

namespace glimmer {

/// Traces with compressed 8-wide BVHs, which it builds on the device.
class BvhTracer final : public Tracer {
 public:
  explicit BvhTracer(Device device) : device_(std::move(device)) {}

  TracerWork update(const TracerScene& scene, const TracerChanges& changes) override;
  bool can_follow_on_device(std::span<const uint32_t> instances) const override;
  void follow_on_device() override { rebuild_top_level(BuildQuality::Fast); }
  void trace(const Device& queue, Query query, const RayBatch& batch, const HitFilter* filter) const override;
  void count_tests(const Device& queue, const RayBatch& batch, const HitFilter& filter,
                   uint32_t* tests) override;
  Bounds bounds() const override { return view().bounds; }
  size_t bytes() const override;

  void refine_in_background() override;
  void refine_now() override;
  void stop_refining() override { refiner_.reset(); }
  bool is_refining() const override { return refiner_.has_value(); }

 private:
  /// Trees are numbered by their geometries, and this stands for the merged one.
  static constexpr uint32_t kMerged = kNone;

  Tree& tree(uint32_t id) { return id == kMerged ? merged_ : trees_[id]; }
  std::vector<TreePart> parts_of(uint32_t id) const;
  void build_fast_tree(uint32_t id);
  void retag_merged_leaves();
  void rebuild_top_level(BuildQuality quality);
  void start_refiner();
  void adopt_refined_trees();
  BvhView view() const;

  Device device_;
  TracerScene scene_;
  InstanceLayout layout_;
  std::vector<Tree> trees_;
  Tree merged_;
  std::optional<TopLevel> top_level_;
  bool has_merged_shapes_ = false;
  bool has_voxels_or_scans_ = false;
  std::set<uint32_t> fast_trees_;
  bool is_refinement_due_ = false;  ///< There are fast trees that no refiner has been given.
  std::optional<TreeRefiner> refiner_;
};

}  // namespace glimmer
