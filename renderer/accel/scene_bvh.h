#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "glimmer/accel/bvh_view.h"
#include "glimmer/accel/merged_pieces.h"
#include "glimmer/accel/tree_refiner.h"

namespace glimmer {

struct PlacementEdit {
  uint32_t instance;
  Transform to_world;
  Filtering filtering;
  bool hidden = false;
  KeyRange keys;
  bool is_medium = false;
};

/// Instances that have moved, and what gives one its new transform and keys. That is called from many
/// threads.
struct InstanceMoves {
  std::span<const uint32_t> instances;
  std::function<void(uint32_t instance, Placement&)> place;
};

struct GeometryEdit {
  uint32_t geometry;
  PrimitiveSet primitives;
};

/// What an edit had to build.
struct BvhWork {
  uint32_t trees_built = 0;
  bool top_level_built = false;
};

/// A scene's two-level BVH. Geometry that is used once is merged into one world-space tree, so a plain scene
/// is traced on one level. A piece that then moves is erased from that tree and becomes an instance; its ids
/// stay. An edit that would take a great many new trees builds everything anew instead.
class SceneBvh {
 public:
  /// Builds fast trees. The geometries' memory must outlive this.
  SceneBvh(Device device, std::vector<PrimitiveSet> geometries, std::span<const Placement> placements);

  /// Rebuilds only the top level, and the tree of a piece that moves for the first time.
  BvhWork edit(std::span<const PlacementEdit> edits);

  /// Replaces all instances, and all geometries but the first `kept`, whose trees and merged pieces serve on.
  /// The memory of the others may be freed afterwards; that of the new ones must outlive their use here.
  BvhWork rearrange(std::vector<PrimitiveSet> geometries, uint32_t kept,
                    std::span<const Placement> placements);

  /// Rebuilds only that geometry's tree and the top level. Its old memory may be freed afterwards.
  BvhWork replace_geometry(uint32_t geometry, const PrimitiveSet& primitives);

  /// One frame of an animation, for which the top level is built once. Geometries that deform are likely to
  /// do so again. Their old memory may be freed afterwards.
  BvhWork play(const InstanceMoves& moves, std::span<const GeometryEdit> deformed);

  /// Replaces the keys that placements refer to. Follow it with an edit of every instance that has or had
  /// some.
  void set_keys(std::span<const Decomposed> keys) { keys_ = Buffer(device_, keys); }

  /// Starts refining the fast trees in the background or, if that is done, takes them over and rebuilds the
  /// top level. It changes no hit. Call it between traces, and take view() anew.
  void refine_in_background();
  void refine_now();
  /// Gives back the memory that refining takes. The fast trees serve on.
  void stop_refining() { refiner_.reset(); }
  bool is_refining() const { return refiner_.has_value(); }

  BvhView view() const;
  std::span<const Instance> instances() const { return device_instances_.span(); }
  const Instance& instance(uint32_t index) const { return instances_[index]; }
  const Placement& placement(uint32_t index) const { return placements_[index]; }

  /// Null if nothing moves.
  const Decomposed* keys() const { return keys_.data(); }

  /// Of nodes and leaves.
  size_t bytes() const;

 private:
  struct Slot {
    Tree tree;
    bool is_built = false;
    bool wants_refining = false;
  };

  // Building.
  BvhWork build_all();
  void choose_merged();
  bool is_in_top_level(uint32_t instance) const;
  Filtering most_filtering() const;
  bool ensure_tree(uint32_t geometry);
  void build_slot(Slot& slot, std::span<const TreePart> parts);
  void retag_merged_leaves();
  void rebuild_top_level(BuildQuality quality);

  // Editing.
  bool admit_deforming(std::span<const GeometryEdit> deformed);
  void replace_geometries(std::span<const GeometryEdit> edits, std::vector<uint32_t>& changed);
  void forget_geometries(uint32_t first, uint32_t end);
  BvhWork settle(std::span<const uint32_t> changed, uint32_t most_trees);
  void upload_instances(std::span<const uint32_t> changed);
  bool needs_top_level() const;

  // Refining.
  void start_refiner();
  void adopt_refined_trees();

  Device device_;
  std::vector<PrimitiveSet> geometries_;
  std::vector<Placement> placements_;
  std::vector<Instance> instances_;
  Buffer<Instance> device_instances_;
  std::vector<Slot> slots_;  ///< One for each geometry.
  Buffer<Decomposed> keys_;
  std::set<uint32_t> deforming_;  ///< Geometries that are kept out of the merged tree.
  MergedPieces pieces_;
  Slot merged_;
  std::optional<TopLevel> top_level_;
  bool top_level_is_stale_ = false;                 ///< Only during an edit.
  std::map<Filtering, uint32_t> filtering_counts_;  ///< Of the placements.
  bool merged_shapes_ = false;
  bool has_voxels_ = false;      ///< In the top level.
  bool has_media_ = false;       ///< In the top level.
  bool has_fast_trees_ = false;  ///< Some slot wants refining, and the refiner does not have it.
  std::optional<TreeRefiner> refiner_;
};

}  // namespace glimmer
