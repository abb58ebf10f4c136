// Animation as glTF defines it. It never changes a scene's nodes: a pose is worked out from the playback.
#pragma once

#include <span>

#include "glimmer/math/quaternion.h"
#include "glimmer/scene/scene.h"

namespace glimmer {

enum class Interpolation : uint8_t { Step, Linear, CubicSpline };

/// Some numbers over time. It holds its first and last values beyond its ends, and is empty if it has no
/// keys.
struct Curve {
  Interpolation interpolation = Interpolation::Linear;
  std::vector<float> times;   ///< Rising, in seconds.
  std::vector<float> values;  ///< For each key; with a cubic spline, between its in- and its out-tangents.
};

struct Clip {
  std::string name;
  float duration = 0.0f;
  bool plays_by_default = false;
};

inline bool is_chosen(const Clip& clip, const Playback& playback) {
  return playback.clip.empty() ? clip.plays_by_default : clip.name == playback.clip;
}

/// What one clip does to one node.
struct Track {
  std::shared_ptr<const Clip> clip;
  Curve translation;
  Curve rotation;
  Curve scale;
  Curve weights;  ///< Of morph targets.
  Curve visible;  ///< The node shows while this is not zero.
};

/// A node's tracks, and the values that hold where they say nothing. If the node's transform differs from
/// these values, the difference is applied after the animation, so an animated node can be moved.
struct NodeAnimation {
  Vec3 translation{0.0f};
  Quaternion rotation{0.0f, 0.0f, 0.0f, 1.0f};
  Vec3 scale{1.0f};
  std::vector<Track> tracks;
  /// From the space of those values to the parent's. It is kept apart from the difference, which cannot show
  /// a turn or a change of units if the node rests at a scale of zero.
  Transform frame;
  bool visible = true;
};

/// Scales, then turns, then moves.
Transform compose(Vec3 translation, Quaternion rotation, Vec3 scale);

/// Does to `subject` what took `from` to `to`. If `from` flattens space, only the shift can be told.
Transform carried_along(const Transform& subject, const Transform& from, const Transform& to);

/// Turns, stretches and moves evenly. It gives each end exactly.
Transform blend_transforms(const Transform& start, const Transform& end, float share);

/// The transform of a node that has this animation and has not been moved.
Transform rest_transform(const NodeAnimation& animation);

/// From the space of the animation's values to the parent's, for a node that has been moved to `transform`.
Transform animation_space(const Transform& transform, const NodeAnimation& animation);

/// Throws std::invalid_argument if a track has no clip, or a curve's values do not suit its keys.
void check_animation(const NodeAnimation& animation);

/// Where the playback takes something that otherwise has `transform`.
Transform animate(const Transform& transform, const NodeAnimation& animation, const Playback& playback,
                  float share = 0.0f);

/// Overwrites `numbers` with the curve's, and returns true, if it has keys and its clip plays.
bool play_curve(const Clip& clip, const Curve& curve, const Playback& playback, std::span<float> numbers);

/// Overwrites `weights` with those of the track that plays, if one does.
void animate_weights(std::span<float> weights, const NodeAnimation& animation, const Playback& playback);

/// Whether the node's transform to its parent can depend on the playback or change while the shutter is open.
bool may_move(const Scene& scene, uint32_t node);

/// The node's transform to its parent once `share` of the shutter's opening has passed.
Transform local_transform(const Scene& scene, uint32_t node, float share = 0.0f);

/// The part of that which is the turntable's, and is applied last, as the shutter opens.
Transform spin_of(const Scene& scene, uint32_t node);

/// Gives the node this transform, and takes its end transform along.
void move_node(Node& node, const Transform& transform);

/// Applies `change` after all that places the node, for a loader that turns or scales a whole model.
void change_parent_space(Node& node, const Transform& change);

/// Each name once, in the order of the nodes.
std::vector<Clip> clips_of(const Scene& scene);

/// Of the clips that the playback has chosen; zero if there are none.
float clip_duration(const Scene& scene);

}  // namespace glimmer
