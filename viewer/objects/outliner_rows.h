#pragma once

#include <set>
#include <span>

#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// The lines that an outliner lists: the open part of the tree or, during a search, the nodes that match.
/// They are worked out only when something that they depend on changes.
class OutlinerRows {
 public:
  struct Row {
    uint32_t node = kNone;
    uint32_t depth = 0;
    bool has_children = false;
    bool is_open = false;
    bool is_shown = true;  ///< Neither it nor a node above it is hidden.
  };

  /// Call it before the others. A name matches if it contains `search`, whatever the case of its ASCII
  /// letters.
  void update(const Scene& scene, std::string_view search);

  std::span<const Row> rows() const { return rows_; }

  /// Opens or closes a node. Like reveal(), it takes effect at the next update().
  void toggle(uint32_t node);
  /// Opens the nodes above it.
  void reveal(uint32_t node);

 private:
  bool gives_same_rows(const SharedVector<Node>& nodes) const;
  void link_children();
  bool is_open(uint32_t node) const;
  void list_tree(const std::vector<bool>& hidden);
  void list_matches(const std::vector<bool>& hidden);

  SharedVector<Node> nodes_;
  std::string search_;
  std::vector<uint32_t> first_child_;  ///< An extra entry at the end holds the first root.
  std::vector<uint32_t> next_sibling_;
  /// By default a node is open only if it has no siblings. These are the nodes that the user has switched.
  std::set<NodeId> toggled_;
  std::vector<Row> rows_;
  bool is_stale_ = true;
};

}  // namespace glimmer::viewer
