#include "glimmer/scene/hierarchy.h"

#include <atomic>
#include <map>
#include <stdexcept>

#include "glimmer/scene/animation.h"
#include "glimmer/scene/subtrees.h"

namespace glimmer {
namespace {

/// Follows parents from a node that leads into a cycle, for long enough to be on it.
[[noreturn]] void throw_cycle(const SharedVector<Node>& nodes, uint32_t node) {
  for (uint32_t step = 0; step < nodes.size(); ++step) node = nodes[node].parent;
  throw std::invalid_argument("node '" + nodes[node].name + "' would be its own ancestor");
}

/// A node that comes before its parent waits for it. The others keep their order.
std::vector<uint32_t> parents_first(const SharedVector<Node>& nodes) {
  std::vector<uint32_t> order;
  std::vector<bool> is_placed(nodes.size());
  std::multimap<uint32_t, uint32_t> waiting;  // By parent.
  for (uint32_t node = 0; node < nodes.size(); ++node) {
    if (const uint32_t parent = nodes[node].parent; parent != kNone && !is_placed[parent]) {
      waiting.emplace(parent, node);
      continue;
    }
    order.push_back(node);
    for (size_t next = order.size() - 1; next < order.size(); ++next) {
      is_placed[order[next]] = true;
      const auto [first, last] = waiting.equal_range(order[next]);
      for (auto child = first; child != last; ++child) order.push_back(child->second);
      waiting.erase(first, last);
    }
  }
  if (!waiting.empty()) throw_cycle(nodes, waiting.begin()->second);
  return order;
}

void follow_nodes(MaterialVariant& variant, std::span<const uint32_t> new_indices) {
  SharedVector<MaterialVariant::Assignment> assignments;
  for (const auto [node, material] : variant.assignments) {
    if (new_indices[node] != kNone) assignments.push_back({new_indices[node], material});
  }
  variant.assignments = assignments;
}

}  // namespace

NodeId new_node_id() {
  // Other ids are digests, so they are as unlikely to be small numbers as to meet each other.
  static std::atomic<NodeId> last = 0;
  return ++last;
}

std::vector<uint32_t> rearrange_nodes(Scene& scene, std::span<const uint32_t> removed) {
  std::vector<uint32_t> new_indices(scene.nodes.size(), 0);
  for (const uint32_t node : removed) new_indices[node] = kNone;

  SharedVector<Node> nodes;
  for (const uint32_t index : parents_first(scene.nodes)) {
    Node node = scene.nodes[index];
    if (node.parent != kNone) {
      node.parent = new_indices[node.parent];
      if (node.parent == kNone) new_indices[index] = kNone;
    }
    if (new_indices[index] != kNone) new_indices[index] = nodes.push_back(std::move(node));
  }
  scene.nodes = nodes;
  for (uint32_t index = 0; index < scene.variants.size(); ++index) {
    follow_nodes(scene.variants.edit(index), new_indices);
  }
  return new_indices;
}

void remove_node(Scene& scene, uint32_t node) { rearrange_nodes(scene, {&node, 1}); }

uint32_t reparent_node(Scene& scene, uint32_t node, uint32_t parent) {
  Scene edited = scene;
  edited.playback.turntable = {};  // It turns the node alike under any parent.
  const Transform to_world = node_to_world(edited, scene.nodes[node].parent) * scene.nodes[node].transform;
  const Transform local = inverse(node_to_world(edited, parent)) * to_world;
  edited.playback = scene.playback;
  edited.nodes.edit(node).parent = parent;
  if (is_finite(local.linear)) move_node(edited.nodes.edit(node), local);
  const uint32_t new_index = rearrange_nodes(edited)[node];
  scene = std::move(edited);
  return new_index;
}

std::vector<uint32_t> duplicate_node(Scene& scene, uint32_t node, size_t count) {
  const std::vector<bool> is_copied = nodes_under(scene, node);
  std::vector<uint32_t> originals;
  std::vector<uint32_t> ranks(scene.nodes.size(), kNone);  // A copy's place after that of `node`.
  for (uint32_t index = node; index < scene.nodes.size(); ++index) {
    if (!is_copied[index]) continue;
    ranks[index] = static_cast<uint32_t>(originals.size());
    originals.push_back(index);
  }

  std::vector<uint32_t> roots(count);
  for (uint32_t& root : roots) {
    root = scene.nodes.size();
    for (const uint32_t index : originals) {
      Node copy = scene.nodes[index];
      if (index != node) copy.parent = root + ranks[copy.parent];
      copy.id = new_node_id();
      scene.nodes.push_back(std::move(copy));
    }
  }
  for (uint32_t index = 0; index < scene.variants.size(); ++index) {
    const SharedVector<MaterialVariant::Assignment> assignments = scene.variants[index].assignments;
    for (const auto [wearer, material] : assignments) {
      if (!is_copied[wearer]) continue;
      for (const uint32_t root : roots)
        scene.variants.edit(index).assignments.push_back({root + ranks[wearer], material});
    }
  }
  return roots;
}

}  // namespace glimmer
