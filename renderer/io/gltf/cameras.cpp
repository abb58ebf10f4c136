#include <map>

#include "glimmer/io/gltf/animations.h"
#include "glimmer/io/gltf/convert.h"
#include "glimmer/scene/curves.h"

namespace glimmer::gltf {
namespace {

/// A camera takes no scale from its node, so it is never mirrored.
CameraAxes axes_of(const Transform& pose) {
  return camera_axes({.eye = Vec3(0.0f), .target = -pose.linear[2], .up = pose.linear[1]});
}

/// Returns zero unless the camera states an aspect ratio.
float aspect_of(const JsonView& camera, float orthographic_height) {
  const float aspect =
      orthographic_height > 0.0f
          ? 2.0f * std::abs(camera["orthographic"]["xmag"].number(0.0f)) / orthographic_height
          : camera["perspective"]["aspectRatio"].number(0.0f);
  return aspect > 0.0f && aspect <= Camera::kWidestAspect ? aspect : 0.0f;
}

/// Returns whether it was added.
bool add_camera(const JsonView& camera, const Transform& pose, const std::string& name, Import& import) {
  const bool is_orthographic = camera["type"].text("") == "orthographic";
  const float height = is_orthographic ? 2.0f * std::abs(camera["orthographic"]["ymag"].number(0.0f)) : 0.0f;
  const float fov = glm::degrees(camera["perspective"]["yfov"].number(0.0f));
  if (is_orthographic ? !(height > 0.0f && is_finite(height)) : !(fov > 0.0f && fov < 180.0f)) {
    import.warn("camera " + name + " is ignored: its yfov or ymag is out of range");
    return false;
  }
  if (!is_finite(pose.translation)) {
    import.warn("camera " + name + " is ignored: its position is not finite");
    return false;
  }
  const float near_clip = camera[is_orthographic ? "orthographic" : "perspective"]["znear"].number(0.0f);
  import.place_camera(pose.translation, axes_of(pose),
                      {.fov = fov,
                       .near_clip = is_finite(near_clip) ? max(near_clip, 0.0f) : 0.0f,
                       .aspect = aspect_of(camera, height)},
                      name, height);
  return true;
}

/// A camera's node and its ancestors, any of which may be animated.
class AnimatedCamera {
 public:
  AnimatedCamera(const Document& document, const NodeTree& tree, uint32_t node, DVec3 origin)
      : document_(document),
        origin_(origin),
        lens_tracks_(tracks_of(tree.pointers, "/cameras", tree.nodes[node].json["camera"].whole())) {
    std::erase_if(lens_tracks_, [](const auto& entry) { return curve_width(entry.second->curve) != 1; });
    track_count_ = lens_tracks_.size();
    for (const auto& [pointer, track] : lens_tracks_) note_clip(*track->clip);
    for (; node != kNone; node = tree.nodes[node].parent) {
      const NodeTree::Entry& link = *chain_.emplace_back(&tree.nodes[node]);
      if (!link.animation) continue;
      track_count_ += link.animation->tracks.size();
      for (const Track& track : link.animation->tracks) {
        if (moves(track)) note_clip(*track.clip);
      }
    }
  }

  /// The duration of each clip that moves the camera, by the name that Playback gives it.
  const std::map<std::string, float>& durations() const { return durations_; }

  /// A camera path interpolates differently from a clip, so the clip is sampled at every frame.
  std::vector<CameraKey> sample_keys(const Camera& camera, const std::string& clip) const {
    constexpr float kMaxSteps = 1 << 15;
    Playback playback{.clip = clip};
    const float duration = durations_.at(clip);
    const auto steps = static_cast<uint32_t>(min(std::ceil(duration * playback.fps), kMaxSteps));
    // The nodes and tracks are counted so that this also limits the time that it takes.
    document_.claim_memory(steps + 1, sizeof(CameraKey) + chain_.size() + track_count_);
    std::vector<CameraKey> keys;
    for (uint32_t step = 0; step <= steps; ++step) {
      playback.time = step == steps ? duration : duration * (static_cast<float>(step) / steps);
      const Transform pose = pose_at(playback);
      if (!is_finite(pose.translation)) continue;
      const CameraAxes axes = axes_of(pose);
      Camera& view = keys.emplace_back(CameraKey{*playback.time, camera}).camera;
      view.eye = pose.translation;
      view.target = view.eye + distance(camera.eye, camera.target) * axes.forward;
      view.up = axes.up;
      animate_lens(playback, view);
    }
    return keys;
  }

 private:
  void note_clip(const Clip& clip) {
    float& duration = durations_[clip.plays_by_default ? "" : clip.name];
    duration = max(duration, clip.duration);
  }

  /// The far plane and the aspect ratio have no effect on a picture of a given size.
  void animate_lens(const Playback& playback, Camera& view) const {
    for (const auto& [pointer, track] : lens_tracks_) {
      float value = 0.0f;
      if (!play_curve(*track->clip, track->curve, playback, {&value, 1})) continue;
      if (pointer == "orthographic/ymag")
        value = 2.0f * std::atan(std::abs(value) / distance(view.eye, view.target));
      if (pointer.ends_with("/znear")) view.near_clip = max(value, 0.0f);
      if ((pointer == "perspective/yfov" || pointer == "orthographic/ymag") && value > 0.0f && value < kPi)
        view.fov = glm::degrees(value);
    }
  }

  Transform pose_at(const Playback& playback) const {
    PreciseTransform pose;
    for (const NodeTree::Entry* link : chain_) {
      PreciseTransform step = link->to_parent;
      if (link->animation) {
        const Transform rest = narrow(step);
        const Transform moved = animate(rest, *link->animation, playback);
        step = {glm::dmat3(moved.linear),
                step.translation + (DVec3(moved.translation) - DVec3(rest.translation))};
      }
      pose = step * pose;
    }
    return narrow(precise_translation(-origin_) * pose);
  }

  const Document& document_;
  DVec3 origin_;
  std::vector<std::pair<std::string_view, const PointerTrack*>> lens_tracks_;
  std::vector<const NodeTree::Entry*> chain_;
  size_t track_count_ = 0;
  std::map<std::string, float> durations_;
};

/// Adds the paths of the camera that was added last. If that is the camera in use, the playback follows its
/// default path.
void add_camera_paths(const AnimatedCamera& animated, Scene& scene) {
  const auto& [name, camera] = scene.cameras[scene.cameras.size() - 1];
  for (const auto& [clip, duration] : animated.durations()) {
    CameraPath path{clip.empty() ? name : std::string(name).append(" (").append(clip).append(")"),
                    animated.sample_keys(camera, clip)};
    if (path.keys.empty()) continue;
    const uint32_t index = scene.camera_paths.push_back(std::move(path));
    if (clip.empty() && scene.cameras.size() == 1) scene.playback.path = index;
  }
}

}  // namespace

void add_cameras(const Document& document, const NodeTree& tree, std::span<const uint32_t> nodes,
                 Import& import) {
  const JsonView cameras = document.root()["cameras"];
  std::vector<bool> is_moved(tree.nodes.size());
  for (const uint32_t node : nodes) {
    const NodeTree::Entry& entry = tree.nodes[node];
    is_moved[node] = moves(entry.animation) || (entry.parent != kNone && is_moved[entry.parent]);
    if (!optional_index(entry.json, "camera")) continue;
    const uint32_t index = entry.json["camera"].index_in(cameras);
    const JsonView named = entry.json["name"].text("").empty() ? cameras.item(index) : entry.json;
    const DVec3 origin = import.scene().origin;
    const Transform pose = narrow(precise_translation(-origin) * entry.to_world);
    if (add_camera(cameras.item(index), pose, name_or_place(named, "cameras", index), import) &&
        (is_moved[node] || !tracks_of(tree.pointers, "/cameras", index).empty())) {
      add_camera_paths(AnimatedCamera(document, tree, node, origin), import.scene());
    }
  }
}

}  // namespace glimmer::gltf
