#include "glimmer/engine/render/frame_sequence.h"

#include <algorithm>

namespace glimmer {
namespace {

/// From fewer pixels than that, the history cannot resolve the picture before it is out of date.
constexpr float kMostUpscaling = 3.0f;

/// A picture that has this many samples is at rest, and has time to get ready for an edit.
constexpr uint32_t kSamplesToExpectEdit = 4;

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
  return changes.structure || std::ranges::any_of(changes.nodes, [&](uint32_t node) {
           return before.nodes[node].hidden != after.nodes[node].hidden ||
                  before.nodes[node].visibility != after.nodes[node].visibility;
         });
}

}  // namespace

SceneUpdate FrameSequence::advance(const Scene& given, float coarseness, FramesFor use) {
  const Scene scene = player_.play(given);
  meter_.wait();
  const SceneChanges changes = compare_scenes(last_, scene);
  // New geometry frees all working memory, and the history with it.
  const bool follows = accumulator_.has_scene() && pipeline_.has_shown_frame() && can_follow(last_, scene) &&
                       changes.geometries.empty();
  const bool is_edit = follows && changes.surfaces;
  DevicePast past;
  if (is_edit) {
    meter_.expect_edit(frame_);
    past = accumulator_.with_room(
        [&] { return DevicePast(accumulator_.device(), accumulator_.device_scene(), changes); });
  }
  accumulator_.remember_light();
  const SceneUpdate update = accumulator_.set_scene(scene, divided(scene.output.size, coarseness));
  if (update.restarted) {
    frame_ = follows ? frame_ + 1 : 0;
    past_ = std::move(past);
    ImagePipeline::Sequel sequel{{.jitter = jitter_of(frame_), .is_video = use == FramesFor::Video}};
    if (is_edit) {
      past_.finish(accumulator_.device(), accumulator_.device_scene());
      sequel.step.is_reshaped = is_reshaped(last_, scene, changes);
      sequel.changes = meter_.read(was_at_rest_ ? std::nullopt : std::optional(frame_));
    } else {
      meter_.drop_view();
    }
    was_at_rest_ = false;
    accumulator_.set_frame(frame_, {follows ? sequel.step.jitter : std::nullopt, past_.view()});
    pipeline_.begin_frame(divided(scene.output.size, max(coarseness / kMostUpscaling, 1.0f)),
                          follows ? std::optional(std::move(sequel)) : std::nullopt);
  }
  last_ = scene;
  return update;
}

void FrameSequence::prepare_step() {
  const uint32_t samples = accumulator_.stats().samples;
  // After the first sample, the tracer may swap its trees.
  if (samples > 0) meter_.wait();
  was_at_rest_ |= samples >= kSamplesToExpectEdit;
  if (was_at_rest_ && is_filtered(last_) && pipeline_.has_shown_frame()) meter_.expect_edit(frame_);
}

}  // namespace glimmer
