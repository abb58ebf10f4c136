#pragma once

#include <set>

#include "glimmer/accel/merged_pieces.h"
#include "glimmer/accel/tracer.h"

namespace glimmer {

/// What a tracer must do to follow an update.
struct BuildPlan {
  bool starts_anew = false;             ///< Drop every tree, and build the merged one.
  std::vector<uint32_t> dropped_trees;  ///< By geometry, as is the next.
  std::vector<uint32_t> new_trees;
  bool pieces_changed = false;  ///< Some piece of the merged tree has another instance or another filtering.
  bool top_level_changed = false;
};

/// Decides where a tracer keeps each surface. Geometry that is used once is merged into one world-space tree,
/// so a plain scene is traced on one level. The rest has a tree of its own, under a top level of instances. A
/// merged piece that moves becomes such an instance. If an edit would take a great many new trees, all is
/// laid out anew.
class InstanceLayout {
 public:
  BuildPlan update(const TracerScene& scene, const TracerChanges& changes);

  const std::vector<MergedPiece>& pieces() const { return pieces_.list(); }
  /// One flag for each instance.
  std::span<const uint8_t> in_top_level() const { return in_top_level_; }
  bool has_top_level() const;
  Filtering most_filtering() const { return most_filtering_; }

 private:
  void drop_geometries(uint32_t first, uint32_t end, BuildPlan& plan);
  std::vector<uint32_t> release_instances(const TracerScene& scene, const TracerChanges& changes);
  void note_filtering(const TracerScene& scene, std::span<const uint32_t> changed);
  bool admit_deforming(std::span<const uint32_t> deformed);
  bool place(const TracerScene& scene, std::span<const uint32_t> changed, uint32_t most_trees,
             BuildPlan& plan);
  BuildPlan lay_out_anew(const TracerScene& scene);
  void add_to_top_level(const TracerScene& scene, uint32_t instance, BuildPlan& plan);

  MergedPieces pieces_;
  std::vector<uint8_t> in_top_level_;
  std::vector<Filtering> filtering_;  ///< By instance.
  Filtering most_filtering_ = Filtering::None;
  std::vector<bool> has_tree_;    ///< By geometry.
  std::set<uint32_t> deforming_;  ///< Geometries that are kept out of the merged tree.
};

}  // namespace glimmer
