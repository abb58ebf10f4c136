#include "glimmer/engine/batch/frame_renderer.h"

#include <utility>

#include "glimmer/engine/batch/frame_files.h"
#include "glimmer/engine/batch/part.h"
#include "glimmer/scene/timeline.h"

namespace glimmer {
namespace {

/// A GPU can render a frame in less time than one core takes to compress it.
constexpr size_t kMostWritesAtOnce = 4;

}  // namespace

FrameRenderer::FrameRenderer(const Device& device, const Scene& scene, std::filesystem::path pattern,
                             const Batch& batch)
    : scene_(scene),
      pattern_(std::move(pattern)),
      as_parts_(batch.as_parts),
      live_coarseness_(batch.live_coarseness),
      digest_(scene),
      renderer_(device),
      meter_(live_coarseness_ ? std::make_unique<Renderer>(device) : nullptr),
      exposure_(scene, meter_ ? *meter_ : renderer_) {}

bool FrameRenderer::is_written(uint32_t frame) const {
  return has_stamp(frame_path(pattern_, frame), stamp_of(frame));
}

bool FrameRenderer::render(uint32_t frame, const std::function<void(double)>& report,
                           const std::stop_token& stop) {
  // Before metering, which would otherwise build the trees uncounted.
  if (stats_.frames == 0 && !meter_)
    stats_.build_ms = renderer_.set_scene(scene_at(scene_, time_of(frame))).build_ms;
  const Scene moment = scene_of(frame, stop);
  if (stop.stop_requested()) return false;
  const SceneUpdate update = live_coarseness_
                                 ? renderer_.set_frame(moment, *live_coarseness_, FramesFor::Video)
                                 : renderer_.set_scene(moment);
  if (stats_.frames == 0 && meter_) stats_.build_ms = update.build_ms;
  while (!renderer_.finished()) {
    if (stop.stop_requested()) return false;
    renderer_.step();
    report(renderer_.progress());
  }
  count(update);
  wait_for_writes(kMostWritesAtOnce - 1);
  writes_.push_back(std::async(std::launch::async, take_file(frame, moment)));
  if (stats_.frames == 1) stats_.darkness = renderer_.darkness();
  if (stats_.texture_loss.empty()) stats_.texture_loss = renderer_.texture_loss();
  if (stats_.denoiser_failure.empty()) stats_.denoiser_failure = renderer_.denoiser_failure();
  return true;
}

float FrameRenderer::time_of(uint32_t frame) const {
  return static_cast<float>(frame / static_cast<double>(scene_.playback.fps));
}

std::string FrameRenderer::stamp_of(uint32_t frame) const {
  if (live_coarseness_) return "live " + digest_.of_file(time_of(frame));
  return (as_parts_ ? "part " : "whole ") + digest_.of_file(time_of(frame));
}

/// Unless they are live, all frames have the same seed, so what stands still keeps its noise and does not
/// flicker.
Scene FrameRenderer::scene_of(uint32_t frame, const std::stop_token& stop) {
  Scene moment = scene_at(scene_, time_of(frame));
  const bool is_exposed = image_format_of(pattern_) != ImageFormat::Exr && moment.display.view == View::Light;
  if (moment.display.is_metered() && is_exposed)
    moment.display.exposure += exposure_.at(time_of(frame), stop);
  moment.display.auto_exposure = moment.display.brighten_interiors = false;
  return moment;
}

PendingFile FrameRenderer::take_file(uint32_t frame, const Scene& moment) const {
  const std::filesystem::path path = frame_path(pattern_, frame);
  const ImageNotes notes{{kStampNote, stamp_of(frame)}};
  if (!as_parts_) return take_still(path, renderer_, moment, notes);
  const Range samples{moment.output.first_sample, moment.output.first_sample + moment.output.samples};
  return [path, notes, part = take_part(renderer_, moment, digest_.of_samples(time_of(frame)), {samples})] {
    write_part(path, part, notes);
  };
}

void FrameRenderer::count(const SceneUpdate& update) {
  if (stats_.frames++ > 0) {
    stats_.update_ms += update.total_ms;
    if (!update.restarted) return;  // Nothing moved, so the last frame's samples served again.
  }
  const RenderStats frame = renderer_.stats();
  RenderStats& total = stats_.render;
  total = {total.samples + frame.samples, total.render_ms + frame.render_ms, total.paths + frame.paths,
           total.rays + frame.rays, total.nonfinite_samples + frame.nonfinite_samples};
}

/// Also collects those that have ended, so that a full disk stops the render soon.
void FrameRenderer::wait_for_writes(size_t most_left) {
  const auto has_ended = [](const std::future<void>& write) {
    return write.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  };
  while (writes_.size() > most_left || (!writes_.empty() && has_ended(writes_.front()))) {
    std::future<void> oldest = std::move(writes_.front());
    writes_.pop_front();
    oldest.get();
  }
}

}  // namespace glimmer
