#include "glimmer/io/scans/point_sizes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include <oneapi/tbb/parallel_invoke.h>

#include "glimmer/io/import/parallel.h"
#include "glimmer/platform/process.h"

namespace glimmer {
namespace {

/// The squared distances to the eight nearest places that have a point. In a grid, the last is across a cell.
class Neighbours {
 public:
  Neighbours() { distances_.fill(kInfinity); }

  float farthest() const { return distances_.back(); }

  /// Copies of the point itself count only once there are so many that the search must be cut short.
  void offer(float squared) {
    constexpr uint32_t kMostCopies = 64;
    if (squared == 0.0f && ++copies_ <= kMostCopies) return;
    // This inserts it in order without branches, which could not be predicted.
#pragma GCC unroll 8
    for (size_t place = distances_.size() - 1; place > 0; --place)
      distances_[place] = std::min(distances_[place], std::max(distances_[place - 1], squared));
    distances_[0] = std::min(distances_[0], squared);
  }

 private:
  std::array<float, 8> distances_;
  uint32_t copies_ = 0;
};

/// A balanced k-d tree. Each node halves a run of the items, and node n has the children 2n and 2n + 1.
class KdTree {
 public:
  static constexpr size_t kLeafSize = 16;

  struct Item {
    Vec3 position;
    uint32_t point;
  };

  explicit KdTree(std::span<const Sphere> points) {
    items_.reserve(points.size());
    prefer_large_pages(items_.data(), points.size() * sizeof(Item));
    items_.resize(points.size());
    run_in_ranges(points.size(), [&](size_t begin, size_t end) {
      for (size_t index = begin; index < end; ++index)
        items_[index] = {points[index].center, static_cast<uint32_t>(index)};
    });
    std::erase_if(items_, [](const Item& item) { return !is_finite(item.position); });
    splits_.resize(2 * std::bit_ceil(items_.size() / kLeafSize + 1));
    build(1, items_);
  }

  /// Neighbours in this list are neighbours in space.
  std::span<const Item> items() const { return items_; }

  float distance_to_neighbours(Vec3 position) const {
    Neighbours found;
    search(1, items_, position, found);
    return std::sqrt(found.farthest());
  }

 private:
  struct Split {
    float value;
    int axis;
  };

  void build(size_t node, std::span<Item> items) {
    constexpr size_t kFewestToShare = 20'000;
    if (items.size() <= kLeafSize) return;
    Bounds box;
    for (size_t index = 0; index < items.size(); index += items.size() / 32 | 1)
      box = merge(box, items[index].position);
    const Vec3 size = box.size();
    const int axis = size.x == max_component(size) ? 0 : size.y >= size.z ? 1 : 2;
    const size_t half = items.size() / 2;
    std::nth_element(
        items.data(), items.data() + half, items.data() + items.size(),
        [axis](const Item& a, const Item& b) { return (&a.position.x)[axis] < (&b.position.x)[axis]; });
    splits_[node] = {items[half].position[axis], axis};
    const auto lower = [&] { build(2 * node, items.first(half)); };
    const auto upper = [&] { build(2 * node + 1, items.subspan(half)); };
    if (items.size() > kFewestToShare) return tbb::parallel_invoke(lower, upper);
    lower();
    upper();
  }

  void search(size_t node, std::span<const Item> items, const Vec3& position, Neighbours& found) const {
    if (items.size() <= kLeafSize) {
      Neighbours in_registers = found;
      for (const Item& item : items) in_registers.offer(length_squared(item.position - position));
      found = in_registers;
      return;
    }
    const std::array halves{items.first(items.size() / 2), items.subspan(items.size() / 2)};
    const float beyond = (&position.x)[splits_[node].axis] - splits_[node].value;
    const size_t near = beyond < 0.0f ? 0 : 1;
    search(2 * node + near, halves[near], position, found);
    if (square(beyond) < found.farthest()) search(2 * node + 1 - near, halves[1 - near], position, found);
  }

  std::vector<Item> items_;
  std::vector<Split> splits_;
};

}  // namespace

void size_points(std::span<Sphere> points, const Bounds& core) {
  constexpr float kOfDistance = 0.502f;  // It just reaches the middle of a grid's cell.
  constexpr float kOfExtent = 0.01f;     // A few scattered points stay small, since they form no surface.
  constexpr float kOfUsual = 1.5f;       // So does a stray, or a point on the rim.
  const float extent = core.empty() ? 0.0f : length(core.size());
  const float largest = kOfExtent * (extent > 0.0f ? extent : 1.0f);
  const KdTree tree(points);
  run_in_ranges(tree.items().size(), [&](size_t begin, size_t end) {
    for (size_t first = begin; first < end; first += KdTree::kLeafSize) {
      // The last group reaches back, so that it is as large as the others.
      const size_t count = std::min(KdTree::kLeafSize, end - begin);
      const std::span group = tree.items().subspan(std::min(first, end - count), count);
      std::array<float, KdTree::kLeafSize> radii{};
      for (size_t index = 0; index < count; ++index) {
        __builtin_prefetch(&points[group[index].point], 1);
        radii[index] = kOfDistance * tree.distance_to_neighbours(group[index].position);
      }
      std::array ranked = radii;
      std::nth_element(ranked.begin(), ranked.begin() + count / 2, ranked.begin() + count);
      const float usual = ranked[count / 2];
      const float most = usual > 0.0f ? min(kOfUsual * usual, largest) : 0.1f * largest;
      for (size_t index = 0; index < count; ++index)
        points[group[index].point].radius = radii[index] > 0.0f ? min(radii[index], most) : most;
    }
  });
}

}  // namespace glimmer
