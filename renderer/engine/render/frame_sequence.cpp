#include "glimmer/engine/render/frame_sequence.h"

#include <algorithm>

namespace glimmer {
namespace {

/// From fewer pixels than that, the history cannot resolve the picture before it is out of date.
constexpr float kMostUpscaling = 3.0f;

/// The picture that measures an edit has sides this many times shorter than the film's.
constexpr float kProbeCoarseness = 4.0f;

ImageSize divided(ImageSize size, float divisor) {
  const auto side = [divisor](uint32_t length) {
    return static_cast<uint32_t>(std::ceil(static_cast<float>(length) / divisor));
  };
  return {side(size.width), side(size.height)};
}

float radical_inverse(uint32_t number, uint32_t base) {
  float result = 0.0f;
  for (float place = 1.0f; number > 0; number /= base) {
    place /= static_cast<float>(base);
    result += place * static_cast<float>(number % base);
  }
  return result;
}

/// Halton's sequence. One that steps evenly would stand still on whatever moves at the same pace.
Vec2 jitter_of(uint32_t frame) { return Vec2(radical_inverse(frame, 2), radical_inverse(frame, 3)) - 0.5f; }

bool is_filtered(const Scene& scene) { return scene.display.denoise && scene.display.view == View::Light; }

/// Whether the history of one can be brought up to date for the other.
bool can_follow(const Scene& before, const Scene& after) {
  return is_filtered(after) && before.paths == after.paths && before.backdrop == after.backdrop;
}

bool is_reshaped(const Scene& before, const Scene& after, const SceneChanges& changes) {
  return changes.structure || !changes.geometries.empty() ||
         std::ranges::any_of(changes.nodes, [&](uint32_t node) {
           return before.nodes[node].hidden != after.nodes[node].hidden ||
                  before.nodes[node].visibility != after.nodes[node].visibility;
         });
}

}  // namespace

SceneUpdate FrameSequence::advance(const Scene& scene, float coarseness) {
  const bool follows = accumulator_.has_scene() && pipeline_.has_shown_frame() && can_follow(last_, scene);
  std::optional<Edit> edit;
  if (follows) {
    if (const SceneChanges changes = compare_scenes(last_, scene); changes.surfaces)
      edit = prepare_edit(changes);
  }
  accumulator_.remember_light();
  const SceneUpdate update = accumulator_.set_scene(scene, divided(scene.output.size, coarseness));
  if (update.restarted) {
    past_ = {};
    changes_ = {};
    frame_ = follows ? frame_ + 1 : 0;
    FrameStep step = edit ? finish_edit(std::move(*edit), scene) : FrameStep{};
    if (follows) step.jitter = jitter_of(frame_);
    accumulator_.set_frame(frame_, {step.jitter, past_.view()});
    pipeline_.begin_frame(divided(scene.output.size, max(coarseness / kMostUpscaling, 1.0f)),
                          follows ? std::optional(step) : std::nullopt);
  }
  last_ = scene;
  return update;
}

FrameSequence::Edit FrameSequence::prepare_edit(const SceneChanges& changes) {
  return accumulator_.with_room([&] {
    const CameraRays camera = accumulator_.camera();
    return Edit{
        changes, DevicePast(accumulator_.device(), accumulator_.device_scene(), changes), camera,
        accumulator_.render_probe(camera, divided(accumulator_.film().size, kProbeCoarseness), frame_)};
  });
}

FrameStep FrameSequence::finish_edit(Edit edit, const Scene& scene) {
  past_ = std::move(edit.past);
  past_.finish(accumulator_.device(), accumulator_.device_scene(), edit.changes);
  changes_ = accumulator_.with_room([&] {
    return measure_light_change(accumulator_.device(), edit.probe,
                                accumulator_.render_probe(edit.camera, edit.probe.size, frame_ - 1));
  });
  return {.changes = {edit.probe.size, changes_.data()},
          .is_reshaped = is_reshaped(last_, scene, edit.changes)};
}

}  // namespace glimmer
