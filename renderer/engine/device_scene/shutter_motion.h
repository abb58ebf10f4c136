#pragma once

#include "glimmer/engine/device_scene/instance_table.h"
#include "glimmer/geometry/motion.h"

namespace glimmer {

/// Throws std::invalid_argument if its time, frame rate or shutter is out of range.
void check_playback(const Playback& playback);

/// Whether the node's own transform may change while the shutter is open.
bool may_blur(const Scene& scene, uint32_t node);

/// How a scene's instances move through the world while the shutter is open. Each gets as many keys as it
/// takes to follow its true course, which may curve or turn many times if its parents move too.
class ShutterMotion {
 public:
  static constexpr uint32_t kMostSegments = 64;

  /// Returns the instances that move now or moved before, in order.
  std::vector<uint32_t> update(const Scene& scene, const InstanceTable& instances);

  /// Whether any node could blur at the last update, even if none did, being hidden or at rest.
  bool has_candidates() const { return has_candidates_; }

  std::span<const Decomposed> keys() const { return keys_; }
  KeyRange range(uint32_t instance) const {
    return instance < ranges_.size() ? ranges_[instance] : KeyRange{};
  }

 private:
  std::vector<uint32_t> gather_keys();

  bool has_candidates_ = false;
  std::vector<Decomposed> keys_;
  std::vector<KeyRange> ranges_;
  /// By instance. Kept only to spare the next frame allocating.
  std::vector<std::vector<Decomposed>> trajectories_;
};

}  // namespace glimmer
