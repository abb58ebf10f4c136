#include "glimmer/shading/lights/light_tree_builder.h"

#include <algorithm>
#include <array>
#include <future>

namespace glimmer {
namespace {

constexpr uint32_t kBinCount = 12;
constexpr uint32_t kDeepestFreeSplit = 32;  ///< Below this, runs are halved, which bounds the depth.
constexpr uint32_t kDeepestThread = 5;
constexpr size_t kLightsWorthAThread = 4096;

/// What the cost of a split depends on. Unlike a bounding cone, all of it can simply be added up.
struct Tally {
  Bounds box;
  Vec3 heading{0.0f};  ///< The sum of each light's mean direction, weighted by its intensity.
  float intensity = 0.0f;

  static Tally of(const LightExtent& light) {
    return {light.box, 0.5f * (1.0f + light.cos_spread) * light.intensity * light.axis, light.intensity};
  }

  void add(const Tally& other) {
    box = merge(box, other.box);
    heading += other.heading;
    intensity += other.intensity;
  }

  /// Intensity times size times the solid angle that is lit, which grows from 1 to 4 as directions cancel.
  /// The size is the diagonal's square, not the area, since clusters are bounded by spheres.
  float cost() const {
    if (intensity == 0.0f) return kInfinity;
    return intensity * length_squared(box.size()) *
           (1.0f + 3.0f * safe_sqrt(1.0f - length(heading / intensity)));
  }
};

/// Even bins along one axis.
struct Binning {
  int axis = 0;
  float start = 0.0f;
  float bins_per_unit = 0.0f;

  uint32_t bin(const LightExtent& light) const {
    const float place = (light.box.center()[axis] - start) * bins_per_unit;
    return static_cast<uint32_t>(clamp(place, 0.0f, kBinCount - 1.0f));
  }
};

struct Split {
  Binning binning;
  uint32_t first_right_bin = 0;
  float cost = kInfinity;
};

Split cheapest_split(std::span<const LightExtent> lights, const Binning& binning) {
  std::array<Tally, kBinCount> bins;
  for (const LightExtent& light : lights) bins[binning.bin(light)].add(Tally::of(light));
  std::array<Tally, kBinCount> from_here_on = bins;
  for (uint32_t bin = kBinCount - 1; bin > 1; --bin) from_here_on[bin - 1].add(from_here_on[bin]);

  Split best;
  Tally before;
  for (uint32_t bin = 1; bin < kBinCount; ++bin) {
    if (bins[bin - 1].intensity == 0.0f) continue;
    before.add(bins[bin - 1]);
    const float cost = before.cost() + from_here_on[bin].cost();
    if (cost < best.cost) best = {binning, bin, cost};
  }
  return best;
}

/// Reorders the lights, and returns how many go to the left: at least one, and not all.
uint32_t divide(std::span<LightExtent> lights, uint32_t depth) {
  const auto half = static_cast<uint32_t>(lights.size() / 2);
  if (lights.size() == 2 || depth > kDeepestFreeSplit) return half;
  Bounds centers;
  for (const LightExtent& light : lights) centers = merge(centers, light.box.center());

  Split best;
  const Vec3 size = centers.size();
  for (int axis = 0; axis < 3; ++axis) {
    if (size[axis] <= 0.5f * max_component(size)) continue;  // A cut across a short side seldom wins.
    const Split split = cheapest_split(lights, {axis, centers.lower[axis], kBinCount / size[axis]});
    if (split.cost < best.cost) best = split;
  }
  if (best.cost == kInfinity) return half;
  const auto right = std::ranges::partition(
      lights, [&](const LightExtent& light) { return best.binning.bin(light) < best.first_right_bin; });
  return static_cast<uint32_t>(lights.size() - right.size());
}

float cos_of_covering_cone(std::span<const LightExtent> lights, Vec3 axis) {
  float cosine = 1.0f;
  for (const LightExtent& light : lights) {
    const Angle off_axis = Angle::from_cosine(dot(axis, light.axis));
    const Angle own = Angle::from_cosine(light.cos_spread);
    if (off_axis.cosine <= -own.cosine || own.cosine == -1.0f) return -1.0f;
    cosine = min(cosine, off_axis.cosine * own.cosine - off_axis.sine * own.sine);
  }
  return cosine;
}

/// `unit` is the intensity that counts as 1, which keeps importances within the range of a float.
LightCluster to_cluster(const LightExtent& extent, float unit) {
  constexpr float kSlack = 16.0f * kRoundoff;
  return {.center = extent.box.center(),
          .radius = 0.5f * length(extent.box.size()),
          .axis = extent.axis,
          .intensity = extent.intensity / unit,
          .spread = Angle::from_cosine(max(extent.cos_spread - kSlack, -1.0f)),
          .cos_reach = extent.cos_reach};
}

struct Subtree {
  std::span<LightExtent> lights;
  std::span<LightBranch> branches;
  uint32_t first_rank = 0;
  uint32_t depth = 0;
};

void build(const Subtree& tree, float unit) {
  if (tree.branches.empty()) return;
  const uint32_t count = divide(tree.lights, tree.depth);
  const Subtree left{tree.lights.first(count), tree.branches.subspan(1, count - 1), tree.first_rank,
                     tree.depth + 1};
  const Subtree right{tree.lights.subspan(count), tree.branches.subspan(count), tree.first_rank + count,
                      tree.depth + 1};
  tree.branches[0] = {to_cluster(enclose(left.lights), unit), to_cluster(enclose(right.lights), unit),
                      right.first_rank};

  if (tree.depth > kDeepestThread || count < kLightsWorthAThread) {
    build(left, unit);
    return build(right, unit);
  }
  std::future<void> left_done = std::async(std::launch::async, build, left, unit);
  build(right, unit);
  left_done.get();
}

}  // namespace

LightExtent enclose(std::span<const LightExtent> lights) {
  Tally tally;
  float cos_reach = 1.0f;
  for (const LightExtent& light : lights) {
    tally.add(Tally::of(light));
    cos_reach = min(cos_reach, light.cos_reach);
  }
  const Vec3 axis = normalize_or(tally.heading, {0, 0, 1});
  return {tally.box, axis, cos_of_covering_cone(lights, axis), cos_reach, tally.intensity};
}

std::vector<LightBranch> build_light_tree(std::span<LightExtent> lights) {
  if (lights.empty()) return {};
  std::vector<LightBranch> branches(lights.size() - 1);
  build({lights, branches}, std::ranges::max(lights, {}, &LightExtent::intensity).intensity);
  return branches;
}

}  // namespace glimmer
