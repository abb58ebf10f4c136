#include "glimmer/engine/live/worker.h"

#include <algorithm>
#include <utility>

#include "glimmer/engine/render/shortage.h"
#include "glimmer/scene/changes.h"
#include "glimmer/scene/subtrees.h"

namespace glimmer {
namespace {

constexpr uint32_t kSamplesShownAtOnce = 32;
constexpr uint32_t kSamplesToCallBlack = 8;
/// An edit that comes after this many is a lone one, and not the next step of a drag.
constexpr uint32_t kSamplesAtRest = 8;
constexpr double kMillisecondsBetweenLateImages = 100.0;

}  // namespace

LiveRenderer::Worker::Worker(const Device& device, std::function<void()> on_news)
    : renderer_(device.new_queue(Urgency::Normal)),
      pacer_(device.is_cuda()),
      picture_(device),
      mailbox_(std::move(on_news)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void LiveRenderer::Worker::run(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    try {
      serve(phase_ == Phase::FirstImage ? LiveRequests() : mailbox_.take(phase_ == Phase::Idle, stop));
    } catch (const SceneTooLarge& error) {
      retreat(fallback_.replace_scene(error.what()), error.what());
    } catch (const OutOfDeviceMemory& error) {
      retreat(fallback_.shrink_picture(error.what()), error.what());
    } catch (const std::bad_alloc&) {
      retreat(fallback_.shrink_picture(kHostShortage), kHostShortage);
    } catch (const DeviceFailure& error) {
      has_device_failed_ = true;
      halt({Degradation::Kind::DeviceFailed, error.what()});
    } catch (const std::exception& error) {
      halt({Degradation::Kind::Halted, error.what()});
    }
  }
}

void LiveRenderer::Worker::serve(LiveRequests requests) {
  if (requests.scene && !has_device_failed_) {
    submission_ = requests.submission;
    if (requests.try_again) fallback_.try_again();
    fallback_.ask_for(std::move(*requests.scene));
    begin(fallback_.scene());
  }
  if (phase_ == Phase::Retrying) begin(fallback_.scene());
  for (PickRequest& pick : requests.picks) {
    pick.answer(fallback_.translate(pick.find(renderer_)));
    mailbox_.tell_caller();
  }
  if (requests.reselected && phase_ != Phase::FirstImage) publish_mask();
  if (phase_ != Phase::Idle) advance(requests.outdated);
}

void LiveRenderer::Worker::begin(Scene scene) {
  const bool restarts =
      !scene_ || compare_scenes(*scene_, scene).image || final_coarseness_ != fallback_.coarseness();
  is_status_due_ = true;
  needs_post_processing_ = needs_post_processing_ || restarts || !post_processed_alike(*scene_, scene);
  scene_ = std::move(scene);
  if (restarts) {
    final_coarseness_ = fallback_.coarseness();
    coarseness_ = max(pacer_.coarseness_for(scene_->output.size), final_coarseness_);
  } else if (phase_ == Phase::PreviewShown) {
    return;  // The next, finer image takes it up.
  }
  // In a drag, the selection's outline must not trail its object. After a lone edit, the picture comes first.
  if (restarts) may_mask_wait_ = shown_samples_ >= kSamplesAtRest;
  const SceneUpdate update = renderer_.set_frame(scene_to_render(), coarseness_);
  is_new_view_ |= restarts;
  phase_ = restarts ? Phase::FirstImage : Phase::Converging;
  if (restarts) last_restart_ = update;
  if (restarts) darkness_.reset();
}

void LiveRenderer::Worker::advance(const std::stop_token& outdated) {
  if (phase_ == Phase::PreviewShown) {
    coarseness_ = max(coarseness_ / 2.0f, final_coarseness_);
    renderer_.set_frame(scene_to_render(), coarseness_);
    is_new_view_ = true;
    phase_ = Phase::Converging;
  }
  needs_post_processing_ = needs_post_processing_ || !renderer_.finished();
  const bool may_be_dropped =
      phase_ == Phase::Converging && renderer_.stats().samples > 0 && !renderer_.finished();
  if (!renderer_.step(may_be_dropped ? outdated : std::stop_token())) return;
  if (is_preview()) {
    phase_ = Phase::PreviewShown;
  } else {
    phase_ = renderer_.finished() ? Phase::Idle : Phase::Converging;
  }
  if (!may_wait()) publish(std::exchange(needs_post_processing_, false));
}

Scene LiveRenderer::Worker::scene_to_render() const {
  Scene scene = *scene_;
  scene.output.denoiser = StillDenoiser::None;  // What a file would need is not recorded for a window.
  scene.output.layers = false;
  scene.output.noise = 0.0f;
  if (is_preview()) scene.output.samples = 1;
  return scene;
}

/// Once the picture hardly changes from one wave to the next, showing each would only slow the render.
bool LiveRenderer::Worker::may_wait() const {
  return phase_ == Phase::Converging && !is_status_due_ && renderer_.stats().samples > kSamplesShownAtOnce &&
         since_status_.milliseconds() < kMillisecondsBetweenLateImages;
}

void LiveRenderer::Worker::publish(bool has_new_image) {
  is_status_due_ = false;
  since_status_ = {};
  RenderStats stats = renderer_.stats();
  const Stopwatch stopwatch;
  if (has_new_image) {
    needs_post_processing_ = !picture_.post_process(renderer_, phase_ == Phase::Idle);
    if (needs_post_processing_ && phase_ == Phase::Idle) phase_ = Phase::Converging;
  }
  const double post_process_ms = stopwatch.milliseconds();
  if (has_new_image && stats.samples == 1) pacer_.note(stats.paths, stats.render_ms + post_process_ms);
  if (is_preview()) stats.samples = 0;
  shown_samples_ = stats.samples;
  if (!darkness_ && (stats.samples >= kSamplesToCallBlack || phase_ == Phase::Idle))
    darkness_ = renderer_.darkness();
  const bool is_new_view = std::exchange(is_new_view_, false);
  const bool has_mask = is_new_view && (!may_mask_wait_ || phase_ == Phase::Idle);
  const auto mask = has_mask ? mask_selection() : nullptr;
  fallback_.confirm();

  mailbox_.publish([&](LiveStatus& status) {
    status.frame += has_new_image ? 1 : 0;
    status.submission = submission_;
    status.stats = stats;
    status.update = last_restart_;
    status.metered_exposure = picture_.metered_exposure();
    if (has_new_image) status.post_process_ms = post_process_ms;
    status.finished = phase_ == Phase::Idle;
    status.degradation = fallback_.degradation();
    status.darkness = darkness_.value_or("");
    status.texture_loss = renderer_.texture_loss();
    if (has_mask) status.selection = mask;
  });
  if (is_new_view && !has_mask) publish_mask();
}

void LiveRenderer::Worker::publish_mask() {
  mailbox_.publish([mask = mask_selection()](LiveStatus& status) { status.selection = mask; });
}

std::shared_ptr<const Image<uint8_t>> LiveRenderer::Worker::mask_selection() const {
  const std::vector<uint32_t> nodes =
      scene_ ? find_nodes(*scene_, mailbox_.selected()) : std::vector<uint32_t>();
  return nodes.empty() ? nullptr : std::make_shared<const Image<uint8_t>>(renderer_.mask(nodes));
}

void LiveRenderer::Worker::retreat(bool can_go_on, const std::string& shortage) {
  if (!can_go_on) return halt({Degradation::Kind::Halted, shortage});
  drop_scene();
  phase_ = Phase::Retrying;
  // Building the earlier scene again takes time, and the caller need not wait for that to hear why.
  const Degradation degradation = fallback_.degradation();
  if (degradation.kind == Degradation::Kind::EarlierScene) return report(degradation);
  mailbox_.tell_caller();  // Of picks that were dropped.
}

/// Until the next scene comes, which is tried in full.
void LiveRenderer::Worker::halt(const Degradation& degradation) {
  drop_scene();
  phase_ = Phase::Idle;
  fallback_.try_again();
  report(degradation);
}

/// Frees all that it can. The image on show stays.
void LiveRenderer::Worker::drop_scene() {
  scene_.reset();
  renderer_.clear();
  picture_.release_spare();
}

void LiveRenderer::Worker::report(const Degradation& degradation) {
  mailbox_.publish([&](LiveStatus& status) {
    status.submission = submission_;
    status.finished = false;
    status.degradation = degradation;
  });
}

}  // namespace glimmer
