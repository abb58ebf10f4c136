#include "viewer/editor/viewport.h"

namespace glimmer::viewer {

Viewport::Viewport(const Device& device, DisplayChoice display, SessionStats& stats,
                   std::function<void()> on_news)
    : stats_(stats), renderer_(device, std::move(on_news)), picture_(renderer_.display_device(), display) {
  stats_.device = device.name();
  stats_.display = picture_.path();
}

void Viewport::show(const Scene& scene, ImageSize size) {
  Scene sized = scene;
  sized.output.size = size;
  if (submitted_ == sized) return;
  // These two change the picture without waiting for a new frame.
  stale_ = stale_ || !submitted_ || sized.display != submitted_->display || size != submitted_->output.size;
  stats_.samples_per_second.interrupt();
  submitted_ = sized;
  renderer_.submit(std::move(sized));
}

void Viewport::refresh() {
  const uint64_t frame_on_show = status_.frame;
  const auto mask_on_show = status_.selection;
  status_ = renderer_.status();
  if (status_.selection != mask_on_show) picture_.set_outline(status_.selection.get(), outline_width_);
  if (status_.frame == 0) return;
  if (status_.frame != frame_on_show) {
    record_frame();
  } else if (!stale_) {
    return;
  }

  const Stopwatch stopwatch;
  const ImageSize size = submitted_->output.size;
  picture_.update(size, [&](Rgba8* pixels) { renderer_.present(submitted_->display, size, pixels); });
  stats_.present_ms.add(stopwatch.milliseconds());
  stats_.size = size;
  stale_ = false;
}

void Viewport::outline(std::optional<NodeId> node, float width) {
  outline_width_ = width;
  renderer_.select(node);
}

Projection Viewport::projection() const {
  return submitted_ ? Projection{submitted_->camera, submitted_->output.size} : Projection{{}, {1, 1}};
}

void Viewport::request_pick(Vec2 pixel) {
  if (!submitted_) return;
  const ImageSize size = submitted_->output.size;
  pick_ = renderer_.pick((pixel + 0.5f) / Vec2(size.width, size.height));
}

bool Viewport::take_pick(std::optional<Pick>& pick) {
  if (!pick_.valid() || pick_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
  pick = pick_.get();
  return true;
}

void Viewport::record_frame() {
  stats_.render = status_.stats;
  stats_.samples_per_second.observe(status_.stats.samples, clock_.seconds());
  if (status_.stats.samples > 0) stats_.frame_ms = status_.stats.ms_per_sample();
  stats_.develop_ms.add(status_.develop_ms);
  stats_.edit_ms = status_.update.total_ms;
  stats_.build_ms = std::max(stats_.build_ms, status_.update.build_ms);
}

}  // namespace glimmer::viewer
