#include "viewer/editor/viewport.h"

#include <algorithm>
#include <utility>

#include "glimmer/engine/render/shortage.h"

namespace glimmer::viewer {

Viewport::Viewport(const Device& device, DisplayChoice display, SessionStats& stats,
                   std::function<void()> on_update)
    : stats_(stats),
      on_update_(std::move(on_update)),
      renderer_(std::make_unique<LiveRenderer>(device, on_update_)),
      picture_(renderer_->display_device(), display) {
  stats_.device = device.name();
  stats_.display = picture_.path();
}

void Viewport::show(const Scene& scene, ImageSize size) {
  Scene sized = scene;
  sized.output.size = size;
  if (submitted_ == sized && submissions_ >= first_of_scene_) return;
  // A new size or new display settings must be presented even if the renderer has no new frame.
  stale_ = stale_ || !submitted_ || sized.display != submitted_->display || size != submitted_->output.size;
  stats_.samples_per_second.interrupt();
  submitted_ = sized;
  submissions_ = renderer_->submit(std::move(sized));
}

void Viewport::refresh() {
  if (display_degradation_.kind == Degradation::Kind::DeviceFailed) return;
  try {
    poll_renderer();
    // A background job may have made the device fail, which an idle renderer would not notice.
    renderer_->display_device().synchronize();
  } catch (const OutOfDeviceMemory& error) {
    display_degradation_ = {Degradation::Kind::Halted, error.what()};
  } catch (const DeviceFailure& error) {
    display_degradation_ = {Degradation::Kind::DeviceFailed, error.what()};
  }
}

void Viewport::poll_renderer() {
  const LiveStatus on_show = std::exchange(status_, renderer_->status());
  if (status_.selection != on_show.selection) picture_.set_outline(status_.selection.get(), outline_width_);
  if (status_.frame != on_show.frame) {
    record_frame();
    stale_ = true;
  }
  if (status_.frame > 0 && std::exchange(stale_, false)) present();
}

/// Copies the frame to OpenGL. If there is not enough memory for that, it halves the resolution until there
/// is.
void Viewport::present() {
  const Stopwatch stopwatch;
  display_degradation_ = {};
  ImageSize size = submitted_->output.size;
  const auto write = [&](Rgba8* pixels) { renderer_->present(submitted_->display, size, pixels); };
  while (const std::optional<std::string> shortage = shortage_in([&] { picture_.update(size, write); })) {
    if (size.pixel_count() <= 1) throw OutOfDeviceMemory(*shortage);
    if (!display_degradation_) display_degradation_ = {Degradation::Kind::Coarser, *shortage};
    size = {(size.width + 1) / 2, (size.height + 1) / 2};
  }
  stats_.present_ms.add(stopwatch.milliseconds());
  stats_.size = size;
}

void Viewport::begin_scene() { first_of_scene_ = submissions_ + 1; }

Degradation Viewport::degradation() const {
  const bool is_current = has_tried_scene() || status_.degradation.kind == Degradation::Kind::DeviceFailed;
  return is_current && status_.degradation.kind >= display_degradation_.kind ? status_.degradation
                                                                             : display_degradation_;
}

void Viewport::try_again() {
  renderer_->try_again();
  if (display_degradation_) stale_ = true;
}

void Viewport::move_to(const Device& device) {
  const Device abandoned = renderer_->display_device();
  renderer_ = std::make_unique<LiveRenderer>(device, on_update_);
  picture_.set_device(renderer_->display_device());
  abandoned.give_back_memory();
  picture_.set_outline(nullptr, 0.0f);
  stats_.device = device.name();
  stats_.display = picture_.path();
  status_ = {};
  display_degradation_ = {};
  renderer_->select(outlined_);
  submissions_ = first_of_scene_ = submitted_ ? renderer_->submit(*submitted_) : 0;
}

void Viewport::outline(const std::vector<NodeId>& nodes, float width) {
  outline_width_ = width;
  outlined_ = nodes;
  renderer_->select(nodes);
}

Projection Viewport::projection() const {
  return submitted_ ? Projection{submitted_->camera, submitted_->output.size} : Projection{{}, {1, 1}};
}

std::future<std::optional<Pick>> Viewport::pick(Vec2 pixel) {
  if (!submitted_) return {};
  const ImageSize size = submitted_->output.size;
  return renderer_->pick((pixel + 0.5f) / Vec2(size.width, size.height));
}

void Viewport::record_frame() {
  stats_.render = status_.stats;
  stats_.samples_per_second.observe(status_.stats.samples, clock_.seconds());
  if (status_.stats.samples > 0) stats_.frame_ms = status_.stats.ms_per_sample();
  stats_.develop_ms.add(status_.post_process_ms);
  stats_.edit_ms = status_.update.total_ms;
  stats_.build_ms = std::max(stats_.build_ms, status_.update.build_ms);
}

void Picker::pick(Vec2 pixel, PickCallback answered) {
  pixel_ = pixel;
  nodes_when_asked_ = show_scene_();  // The click must see the camera moves that came just before it.
  answer_ = viewport_.pick(pixel);
  answered_ = std::move(answered);
}

void Picker::finish_ready(const SharedVector<Node>& nodes) {
  if (!answer_.valid() || answer_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  std::optional<Pick> found = answer_.get();
  // If nodes have come or gone meanwhile, as by an undo, the answer's index may name another.
  const bool is_stale =
      !std::ranges::equal(std::exchange(nodes_when_asked_, {}), nodes, {}, &Node::id, &Node::id);
  if (is_stale && answered_) return pick(pixel_, std::exchange(answered_, {}));
  if (found && found->node >= nodes.size()) found->node = kNone;
  if (answered_) std::exchange(answered_, {})(found);
}

}  // namespace glimmer::viewer
