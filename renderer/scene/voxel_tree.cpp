#include "glimmer/scene/voxel_tree.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>

namespace glimmer {
namespace {

[[noreturn]] void refuse_voxel(const Voxel& voxel, const char* fault) {
  throw std::invalid_argument("the voxel at " + std::to_string(voxel.corner.x) + ", " +
                              std::to_string(voxel.corner.y) + ", " + std::to_string(voxel.corner.z) + " " +
                              fault);
}

/// The smallest root that holds the voxels, with each of them still at a multiple of its side.
VoxelFrame frame_voxels(std::span<const Voxel> voxels) {
  VoxelFrame frame{.lower = IVec3(INT32_MAX), .upper = IVec3(INT32_MIN)};
  int32_t largest = 1;
  for (const Voxel& voxel : voxels) {
    if (voxel.level > Voxel::kHighestLevel) refuse_voxel(voxel, "is more than 32768 cells wide");
    const IVec3 corner(voxel.corner);
    if ((corner & (voxel.side() - 1)) != IVec3(0)) refuse_voxel(voxel, "is not at a multiple of its size");
    frame.lower = glm::min(frame.lower, corner);
    frame.upper = glm::max(frame.upper, corner + voxel.side());
    largest = std::max(largest, voxel.side());
  }
  frame.origin = frame.lower & -largest;
  const IVec3 reach = frame.upper - frame.origin;
  while (4 << frame.root_level < std::max({reach.x, reach.y, reach.z, 2 * largest})) frame.root_level += 2;
  return frame;
}

/// A radix sort from the highest digit down, whose every pass makes a node.
class VoxelSorter {
 public:
  VoxelSorter(std::span<Voxel> voxels, IVec3 origin)
      : voxels_(voxels), scratch_(voxels.size()), origin_(origin) {}

  std::vector<VoxelNode> make_nodes(uint32_t root_level) {
    std::vector<VoxelNode> nodes(1);
    std::vector<Task> tasks{{.level = root_level, .end = static_cast<uint32_t>(voxels_.size())}};
    while (!tasks.empty()) {
      const Task task = tasks.back();
      tasks.pop_back();
      VoxelNode node = occupy(task);
      node.first_child = static_cast<uint32_t>(nodes.size());
      distribute(task, node, tasks);
      nodes.resize(nodes.size() + std::popcount(node.branches));
      nodes[task.node] = node;
    }
    return nodes;
  }

 private:
  /// The voxels that lie in a node.
  struct Task {
    uint32_t node = 0;
    uint32_t parent = 0;
    uint32_t level = 0;
    uint32_t begin = 0;
    uint32_t end = 0;
  };

  std::span<Voxel> voxels_of(const Task& task) const {
    return voxels_.subspan(task.begin, task.end - task.begin);
  }

  uint32_t slot_of(const Voxel& voxel, const Task& task) const {
    return VoxelNode::slot_of(UVec3(IVec3(voxel.corner) - origin_), task.level);
  }

  /// Also counts the voxels of each branch.
  VoxelNode occupy(const Task& task) {
    VoxelNode node{.parent = task.parent, .first_voxel = task.begin};
    places_.fill(0);
    for (const Voxel& voxel : voxels_of(task)) {
      const uint32_t slot = slot_of(voxel, task);
      const uint64_t slots = uint64_t{voxel.level > task.level ? 0xFFu : 1u} << slot;
      const bool is_deeper = voxel.level < task.level;
      if ((slots & (is_deeper ? node.filled : node.filled | node.branches)) != 0)
        refuse_voxel(voxel, "overlaps another");
      (is_deeper ? node.branches : node.filled) |= slots;
      if (voxel.level > task.level) node.whole_octants |= 1u << slot / 8;
      if (is_deeper) ++places_[slot];
    }
    return node;
  }

  /// Puts the node's own voxels first and those of each branch after them, and leaves a task for each branch.
  void distribute(const Task& task, const VoxelNode& node, std::vector<Task>& tasks) {
    uint32_t end = task.end;
    for (uint64_t left = node.branches; left != 0;) {
      const uint32_t slot = std::bit_width(left) - 1;
      left ^= uint64_t{1} << slot;
      tasks.push_back({node.child(slot), task.node, task.level - 2, end - places_[slot], end});
      end = places_[slot] = tasks.back().begin;
    }
    for (const Voxel& voxel : voxels_of(task)) {
      const uint32_t slot = slot_of(voxel, task);
      scratch_[node.is_branch(slot) ? places_[slot]++ : node.voxel(slot)] = voxel;
    }
    std::copy(scratch_.begin() + task.begin, scratch_.begin() + task.end, voxels_of(task).begin());
  }

  std::span<Voxel> voxels_;
  std::vector<Voxel> scratch_;
  IVec3 origin_;
  std::array<uint32_t, 64> places_{};  ///< For each branch, its size and then where its next voxel goes.
};

}  // namespace

VoxelTree::VoxelTree(std::vector<Voxel> voxels) : voxels_(std::move(voxels)) {
  if (voxels_.size() > kMostVoxels)
    throw std::invalid_argument("a tree can hold " + std::to_string(kMostVoxels) + " voxels at most");
  if (voxels_.empty()) return;
  frame_ = frame_voxels(voxels_);
  nodes_ = VoxelSorter(voxels_, frame_.origin).make_nodes(frame_.root_level);
}

bool VoxelTree::is_covered(VoxelFace face) const {
  const Voxel& voxel = voxels_[face.voxel];
  const IVec3 step = IVec3(face.normal()) * (face.is_upper ? voxel.side() : 1);
  const uint32_t neighbour = view().find(IVec3(voxel.corner) + step);
  return neighbour != kNone && voxels_[neighbour].level >= voxel.level;
}

}  // namespace glimmer
