#include "viewer/objects/outliner_rows.h"

#include <utility>

#include "glimmer/scene/subtrees.h"
#include "viewer/objects/names.h"

namespace glimmer::viewer {

void OutlinerRows::update(const Scene& scene, std::string_view search) {
  const bool is_current =
      !std::exchange(is_stale_, false) && search == search_ && gives_same_rows(scene.nodes);
  nodes_ = scene.nodes;
  if (is_current) return;
  search_ = search;
  link_children();
  rows_.clear();
  if (search_.empty()) {
    list_tree(hidden_nodes(scene));
  } else {
    list_matches(hidden_nodes(scene));
  }
}

void OutlinerRows::toggle(uint32_t node) {
  if (toggled_.erase(nodes_[node].id) == 0) toggled_.insert(nodes_[node].id);
  is_stale_ = true;
}

void OutlinerRows::reveal(uint32_t node) {
  for (uint32_t above = nodes_[node].parent; above != kNone; above = nodes_[above].parent) {
    if (!is_open(above)) toggle(above);
  }
}

bool OutlinerRows::gives_same_rows(const SharedVector<Node>& nodes) const {
  return nodes.size() == nodes_.size() && std::ranges::all_of(nodes.differences(nodes_), [&](uint32_t index) {
           const Node& a = nodes[index];
           const Node& b = nodes_[index];
           return a.id == b.id && a.parent == b.parent && a.hidden == b.hidden && a.name == b.name;
         });
}

void OutlinerRows::link_children() {
  first_child_.assign(nodes_.size() + 1, kNone);
  next_sibling_.resize(nodes_.size());
  for (uint32_t node = nodes_.size(); node-- > 0;)
    next_sibling_[node] = std::exchange(first_child_[min(nodes_[node].parent, nodes_.size())], node);
}

bool OutlinerRows::is_open(uint32_t node) const {
  const bool is_alone =
      first_child_[min(nodes_[node].parent, nodes_.size())] == node && next_sibling_[node] == kNone;
  return first_child_[node] != kNone && is_alone != toggled_.contains(nodes_[node].id);
}

void OutlinerRows::list_tree(const std::vector<bool>& hidden) {
  std::vector<uint32_t> next{first_child_.back()};  // The next node to list at each depth.
  while (!next.empty()) {
    const uint32_t node = next.back();
    if (node == kNone) {
      next.pop_back();
      continue;
    }
    rows_.push_back({node, static_cast<uint32_t>(next.size() - 1), first_child_[node] != kNone, is_open(node),
                     !hidden[node]});
    next.back() = next_sibling_[node];
    if (rows_.back().is_open) next.push_back(first_child_[node]);
  }
}

void OutlinerRows::list_matches(const std::vector<bool>& hidden) {
  for (uint32_t node = 0; node < nodes_.size(); ++node) {
    if (contains_ignoring_case(nodes_[node].name, search_))
      rows_.push_back({.node = node, .is_shown = !hidden[node]});
  }
}

}  // namespace glimmer::viewer
