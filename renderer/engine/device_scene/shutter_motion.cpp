#include "glimmer/engine/device_scene/shutter_motion.h"

#include <stdexcept>
#include <unordered_map>

#include "glimmer/device/cpu/parallel_for.h"
#include "glimmer/scene/animation.h"

namespace glimmer {
namespace {

/// For each node, whether it or one above it may move.
std::vector<bool> blurred_nodes(const Scene& scene) {
  std::vector<bool> is_blurred(scene.nodes.size());
  for (uint32_t node = 0; node < is_blurred.size(); ++node) {
    const uint32_t parent = scene.nodes[node].parent;
    is_blurred[node] = (parent != kNone && is_blurred[parent]) || may_blur(scene, node);
  }
  return is_blurred;
}

/// No simple fraction, or a whole number of turns would pass for none.
constexpr float kProbe = 0.381966f;

/// Where a node is at the two times that every trajectory below it asks for.
struct CommonPoses {
  Transform at_probe;
  Transform at_end;
};

/// One node's way through the world.
struct Trajectory {
  const Scene& scene;
  const InstanceTable& instances;
  const std::vector<bool>& is_blurred;
  const std::unordered_map<uint32_t, CommonPoses>& parents;  ///< Those above it that are blurred.
  uint32_t node;

  Transform at(float share) const {
    Transform to_world = local_transform(scene, node, share);
    for (uint32_t above = scene.nodes[node].parent; above != kNone; above = scene.nodes[above].parent) {
      if (!is_blurred[above]) return instances.node_to_world(above) * to_world;
      if (share == kProbe) return parents.at(above).at_probe * to_world;
      if (share == 1.0f) return parents.at(above).at_end * to_world;
      to_world = local_transform(scene, above, share) * to_world;
    }
    return to_world;
  }

  /// Whether the keys put every point where it belongs, to a small share of the object's size.
  bool is_followed_by(std::span<const Decomposed> keys) const {
    constexpr float kOfSize = 5e-4f;
    const Bounds& box = scene.geometries[scene.nodes[node].geometry]->bounds();
    const auto segments = static_cast<uint32_t>(keys.size() - 1);
    for (uint32_t segment = 0; segment < segments; ++segment) {
      const Transform truth = at((static_cast<float>(segment) + kProbe) / static_cast<float>(segments));
      const Transform blended = compose(blend(keys[segment], keys[segment + 1], kProbe));
      const Transform error{blended.linear - truth.linear, blended.translation - truth.translation};
      const Bounds placed = transform_bounds(truth, box);
      const float allowed = kOfSize * length(placed.size()) + 16.0f * kRoundoff * length(magnitudes(placed));
      if (length(magnitudes(transform_bounds(error, box))) > allowed) return false;
    }
    return true;
  }

  /// Leaves none if the instance stands still after all, or if no ray could ever be taken into its space.
  void find_keys(std::vector<Decomposed>& keys) const {
    keys = {decompose(instances.node_to_world(node)), decompose(at(1.0f))};
    while (keys.size() <= ShutterMotion::kMostSegments && !is_followed_by(keys)) halve_segments(keys);
    const auto is_sound = [](const Decomposed& key) {
      return is_finite(key.stretch) && is_finite(key.translation);
    };
    const auto is_solid = [](const Decomposed& key) { return determinant(key.stretch) != 0.0f; };
    const bool stands = std::ranges::count(keys, keys.front()) == std::ssize(keys);
    if (stands || !std::ranges::all_of(keys, is_sound) || std::ranges::none_of(keys, is_solid)) keys.clear();
  }

  void halve_segments(std::vector<Decomposed>& keys) const {
    const size_t segments = 2 * (keys.size() - 1);
    keys.resize(segments + 1);
    for (size_t key = segments; key > 0; --key)
      keys[key] = key % 2 == 0 ? keys[key / 2]
                               : decompose(at(static_cast<float>(key) / static_cast<float>(segments)));
  }
};

}  // namespace

void check_playback(const Playback& playback) {
  if (playback.fps > 0.0f && playback.shutter >= 0.0f && is_finite(playback.time_at(1.0f))) return;
  throw std::invalid_argument("the time, the frame rate or the shutter is out of range");
}

bool may_blur(const Scene& scene, uint32_t node) {
  const Playback& playback = scene.playback;
  return scene.nodes[node].end_transform ||
         (playback.time && playback.shutter > 0.0f && may_move(scene, node));
}

std::vector<uint32_t> ShutterMotion::update(const Scene& scene, const InstanceTable& instances) {
  const std::vector<bool> is_blurred = blurred_nodes(scene);
  has_candidates_ = std::ranges::find(is_blurred, true) != is_blurred.end();
  if (!has_candidates_ && keys_.empty()) return {};

  std::unordered_map<uint32_t, CommonPoses> parents;
  for (uint32_t node = 0; node < is_blurred.size(); ++node) {
    const uint32_t parent = scene.nodes[node].parent;
    if (parent == kNone || !is_blurred[parent] || parents.contains(parent)) continue;
    const Trajectory trajectory{scene, instances, is_blurred, parents, parent};
    parents[parent] = {trajectory.at(kProbe), trajectory.at(1.0f)};
  }

  trajectories_.resize(instances.size());
  parallel_for(instances.size(), [&](uint32_t begin, uint32_t end) {
    for (uint32_t instance = begin; instance < end; ++instance) {
      const uint32_t node = instances.node(instance);
      trajectories_[instance].clear();
      if (is_blurred[node] && !instances.is_hidden(instance))
        Trajectory{scene, instances, is_blurred, parents, node}.find_keys(trajectories_[instance]);
    }
  });
  return gather_keys();
}

/// Puts the courses into one list, and returns the instances that have one or had one.
std::vector<uint32_t> ShutterMotion::gather_keys() {
  const auto count = static_cast<uint32_t>(trajectories_.size());
  std::vector<uint32_t> affected;
  uint32_t total = 0;
  ranges_.resize(count);
  for (uint32_t instance = 0; instance < count; ++instance) {
    const auto size = static_cast<uint32_t>(trajectories_[instance].size());
    if (size > 0 || ranges_[instance].segments > 0) affected.push_back(instance);
    ranges_[instance] = size > 0 ? KeyRange{total, size - 1} : KeyRange{};
    total += size;
  }
  keys_.resize(total);
  parallel_for(count, [&](uint32_t begin, uint32_t end) {
    for (uint32_t instance = begin; instance < end; ++instance)
      std::ranges::copy(trajectories_[instance], keys_.begin() + ranges_[instance].first);
  });
  return affected;
}

}  // namespace glimmer
