#include "glimmer/scene/animation.h"

#include <stdexcept>

#include "glimmer/math/decomposed.h"
#include "glimmer/scene/curves.h"
#include "glimmer/scene/poses.h"

namespace glimmer {
namespace {

/// Where a clip is in its own time.
struct ClipTime {
  float opening = 0.0f;
  float elapsed = 0.0f;  ///< Since the shutter opened.

  /// A jump is not motion, so a step waits for the next frame, as the start of the next loop does.
  float on(const Curve& curve) const {
    return curve.interpolation == Interpolation::Step ? opening : opening + elapsed;
  }
};

ClipTime clip_time(const Clip& clip, const Playback& playback, float share) {
  // The last frame's time may round to just past the end.
  constexpr float kSlack = 1e-3f;
  const float time = playback.time_at(0.0f);
  const bool has_looped = clip.duration > 0.0f && time > clip.duration + kSlack;
  return {has_looped ? std::fmod(time, clip.duration) : time, share * playback.shutter / playback.fps};
}

bool is_on_turntable(const Scene& scene, const Node& node) {
  return scene.playback.turntable.kind == TurntableKind::Spin && node.parent == kNone &&
         !is_lamp(scene, node);
}

Transform turntable_turn(const Turntable& turntable, float time) {
  if (!(turntable.seconds > 0.0f)) return {};
  const float angle = 2.0f * kPi * std::fmod(time, turntable.seconds) / turntable.seconds;
  const float cosine = std::cos(angle);
  const float sine = std::sin(angle);
  const Mat3 turn(Vec3(cosine, 0.0f, -sine), Vec3(0.0f, 1.0f, 0.0f), Vec3(sine, 0.0f, cosine));
  return {turn, turntable.pivot - turn * turntable.pivot};
}

}  // namespace

Transform compose(Vec3 translation, Quaternion rotation, Vec3 scale) {
  const Mat3 turn = to_matrix(rotation);
  return {Mat3(scale.x * turn[0], scale.y * turn[1], scale.z * turn[2]), translation};
}

Transform carried_along(const Transform& subject, const Transform& from, const Transform& to) {
  if (from.linear != to.linear) {
    const Mat3 change = to.linear * precise_inverse(from.linear);
    if (is_finite(change))
      return {change * subject.linear, to.translation + change * (subject.translation - from.translation)};
  }
  return {subject.linear, subject.translation + (to.translation - from.translation)};
}

Transform blend_transforms(const Transform& start, const Transform& end, float share) {
  if (share == 0.0f) return start;
  if (share == 1.0f) return end;
  if (start.linear == end.linear)
    return {start.linear, start.translation + share * (end.translation - start.translation)};
  return compose(blend(decompose(start), decompose(end), share));
}

Transform rest_transform(const NodeAnimation& animation) {
  return animation.frame * compose(animation.translation, animation.rotation, animation.scale);
}

Transform animation_space(const Transform& transform, const NodeAnimation& animation) {
  return carried_along(animation.frame, rest_transform(animation), transform);
}

void check_animation(const NodeAnimation& animation) {
  const auto has_width = [](const Curve& curve, size_t width) {
    return curve.times.empty() || curve_width(curve) == width;
  };
  for (const Track& track : animation.tracks) {
    if (!track.clip) throw std::invalid_argument("a track belongs to no clip");
    if (!has_width(track.translation, 3) || !has_width(track.rotation, 4) || !has_width(track.scale, 3) ||
        !has_width(track.visible, 1))
      throw std::invalid_argument("clip '" + track.clip->name +
                                  "' has the wrong number of values for its keys");
  }
}

Transform animate(const Transform& transform, const NodeAnimation& animation, const Playback& playback,
                  float share) {
  if (!playback.time) return transform;
  Vec3 translation = animation.translation;
  Quaternion rotation = animation.rotation;
  Vec3 scale = animation.scale;
  bool plays = false;
  for (const Track& track : animation.tracks) {
    if (!is_chosen(*track.clip, playback)) continue;
    plays = true;
    const ClipTime time = clip_time(*track.clip, playback, share);
    if (!track.translation.times.empty())
      translation = vector_at(track.translation, time.on(track.translation));
    if (!track.rotation.times.empty()) rotation = rotation_at(track.rotation, time.on(track.rotation));
    if (!track.scale.times.empty()) scale = vector_at(track.scale, time.on(track.scale));
  }
  if (!plays) return transform;
  // This starts from where the node rests, since the values may be far larger than the difference.
  const Transform from_rest{animation_space(transform, animation).linear, transform.translation};
  return from_rest * compose(translation - animation.translation, rotation, scale);
}

bool play_curve(const Clip& clip, const Curve& curve, const Playback& playback, std::span<float> numbers) {
  if (!playback.time || curve.times.empty() || !is_chosen(clip, playback)) return false;
  numbers_at(curve, clip_time(clip, playback, 0.0f).opening, numbers);
  return true;
}

void animate_weights(std::span<float> weights, const NodeAnimation& animation, const Playback& playback) {
  for (const Track& track : animation.tracks) play_curve(*track.clip, track.weights, playback, weights);
}

bool may_move(const Scene& scene, uint32_t node) {
  const Node& mover = scene.nodes[node];
  return mover.end_transform || mover.animation || is_on_turntable(scene, mover);
}

Transform local_transform(const Scene& scene, uint32_t node, float share) {
  const Node& mover = scene.nodes[node];
  const Playback& playback = scene.playback;
  Transform transform = posed_transform(scene, node);
  if (mover.end_transform) transform = blend_transforms(transform, *mover.end_transform, share);
  if (mover.animation) transform = animate(transform, *mover.animation, playback, share);
  if (playback.time && is_on_turntable(scene, mover))
    transform = turntable_turn(playback.turntable, playback.time_at(share)) * transform;
  return transform;
}

Transform spin_of(const Scene& scene, uint32_t node) {
  const Playback& playback = scene.playback;
  const bool spins = playback.time && is_on_turntable(scene, scene.nodes[node]);
  return spins ? turntable_turn(playback.turntable, *playback.time) : Transform{};
}

void move_node(Node& node, const Transform& transform) {
  if (node.end_transform) node.end_transform = carried_along(*node.end_transform, node.transform, transform);
  node.transform = transform;
}

void change_parent_space(Node& node, const Transform& change) {
  node.transform = change * node.transform;
  if (node.end_transform) node.end_transform = change * *node.end_transform;
  // Unless it rests flat, its transform shows the change, and it can go on sharing its animation.
  if (!node.animation || is_finite(precise_inverse(node.transform.linear))) return;
  NodeAnimation animation = *node.animation;
  animation.frame = change * animation.frame;
  node.animation = std::make_shared<const NodeAnimation>(std::move(animation));
}

}  // namespace glimmer
