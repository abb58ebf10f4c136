#pragma once

#include <optional>

#include "glimmer/accel/bvh_view.h"
#include "glimmer/accel/tree_refiner.h"

namespace glimmer {

/// What the caller says about an instance.
struct Placement {
  Transform to_world;
  uint32_t geometry = 0;
  bool filtered = false;
};

struct PlacementEdit {
  uint32_t instance;
  Transform to_world;
  bool filtered;
};

struct BvhWork {
  uint32_t trees_built = 0;
  bool top_level_built = false;
};

/// A scene's two-level BVH. Geometry that is used once is merged into one world-space tree, so a plain scene
/// is traced on one level. A piece that then moves is erased from that tree and becomes an instance; its ids
/// stay.
class SceneBvh {
 public:
  /// Builds fast trees. The geometries' memory must outlive this.
  SceneBvh(Device device, std::vector<PrimitiveSet> geometries, std::span<const Placement> placements);

  /// Rebuilds only the top level, and the tree of a piece that moves for the first time.
  BvhWork edit(std::span<const PlacementEdit> edits);

  /// Rebuilds only that geometry's tree and the top level. Its old memory may be freed afterwards.
  BvhWork replace_geometry(uint32_t geometry, const PrimitiveSet& primitives);

  /// Starts refining the fast trees in the background or, if that is done, takes them over and rebuilds the
  /// top level. It changes no hit. Call it between traces, and take view() anew.
  void refine_in_background();
  void refine_now();

  BvhView view() const;
  std::span<const Instance> instances() const { return device_instances_.span(); }
  const Instance& instance(uint32_t index) const { return instances_[index]; }

  /// What building it took.
  BvhWork initial_work() const { return initial_work_; }
  /// Of nodes and leaves.
  size_t bytes() const;

 private:
  struct Slot {
    std::vector<TreePart> parts;  ///< Empty if there is no tree.
    Tree tree;
    bool wants_refining = false;
  };

  BvhWork build_all();
  void choose_merged();
  bool ensure_tree(uint32_t geometry);
  void build_slot(Slot& slot);
  void retag_merged_leaves();
  void rebuild_top_level(BuildQuality quality);
  void start_refiner();
  void adopt_refined_trees();

  Slot& merged() { return slots_.back(); }
  const Slot& merged() const { return slots_.back(); }

  Device device_;
  std::vector<PrimitiveSet> geometries_;
  std::vector<Instance> instances_;
  Buffer<Instance> device_instances_;
  std::vector<Slot> slots_;  ///< One for each geometry, then the merged tree.
  std::optional<TopLevel> top_level_;
  uint32_t filtered_count_ = 0;
  bool merged_shapes_ = false;
  bool has_fast_trees_ = false;  ///< Some slot wants refining, and the refiner does not have it.
  BvhWork initial_work_;
  std::optional<TreeRefiner> refiner_;
};

}  // namespace glimmer
