#include "glimmer/engine/live_renderer.h"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "glimmer/engine/live_picture.h"
#include "glimmer/scene/changes.h"

namespace glimmer {
namespace {

/// If a first full sample would take longer than this, coarser ones are shown before it.
constexpr double kPatienceMilliseconds = 40.0;
constexpr uint32_t kSamplesShownAtOnce = 32;
constexpr double kMillisecondsBetweenLateImages = 100.0;
constexpr double kCpuMillisecondsPerPathGuess = 2e-3;

/// Whether the same samples give the same DevelopedFilm.
bool developed_alike(const Scene& a, const Scene& b) {
  return a.display.view == b.display.view && a.display.denoise == b.display.denoise &&
         a.display.auto_exposure == b.display.auto_exposure && a.backdrop == b.backdrop;
}

}  // namespace

class LiveRenderer::Worker {
  struct PickRequest {
    std::function<std::optional<Pick>(Renderer&)> find;
    std::promise<std::optional<Pick>> answer;
  };

  struct Requests {
    std::optional<Scene> scene;
    std::vector<PickRequest> picks;
    bool reselected = false;

    bool empty() const { return !scene && picks.empty() && !reselected; }
  };

 public:
  Worker(const Device& device, std::function<void()> on_news)
      : device_(device.new_queue(Urgency::Normal)),
        renderer_(device_),
        ms_per_path_(device.is_cuda() ? 0.0 : kCpuMillisecondsPerPathGuess),
        picture_(device),
        on_news_(std::move(on_news)),
        thread_([this](const std::stop_token& stop) { run(stop); }) {}

  void submit(Scene scene) {
    const std::scoped_lock lock(mutex_);
    if (compare_scenes(std::exchange(submitted_, scene), scene).image) outdated_.request_stop();
    requests_.scene = std::move(scene);
    status_.finished = false;
    wake_.notify_one();
  }

  void select(std::optional<NodeId> node) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(selected_, node) == node) return;
    requests_.reselected = true;
    wake_.notify_one();
  }

  std::future<std::optional<Pick>> pick(PickRequest request) {
    const std::scoped_lock lock(mutex_);
    wake_.notify_one();
    return requests_.picks.emplace_back(std::move(request)).answer.get_future();
  }

  LiveStatus status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
  }

  LivePicture& picture() { return picture_; }

 private:
  enum class Phase : uint8_t {
    Idle,
    /// Edits wait until it is done. Otherwise a drag, which is a stream of edits, would never show anything.
    FirstImage,
    CoarseImageShown,
    Converging,
  };

  void run(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      Requests requests = take_requests(stop);
      try {
        if (requests.scene) begin(std::move(*requests.scene));
        answer(requests.picks);
        if (requests.reselected && phase_ != Phase::FirstImage) publish_selection();
        advance();
      } catch (const std::exception& error) {
        fail(error, requests);
      }
    }
  }

  Requests take_requests(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    if (phase_ == Phase::FirstImage) return {};
    wake_.wait(lock, stop, [this] { return phase_ != Phase::Idle || !requests_.empty(); });
    if (outdated_.stop_requested()) outdated_ = {};
    is_outdated_ = outdated_.get_token();
    return std::exchange(requests_, {});
  }

  void begin(Scene scene) {
    const SceneChanges changes =
        scene_ ? compare_scenes(*scene_, scene) : SceneChanges{.surfaces = true, .image = true};
    const bool restarts = changes.image;
    is_news_due_ = true;
    needs_developing_ = needs_developing_ || restarts || !developed_alike(*scene_, scene);
    // The denoiser adds up the samples of successive views, which is of use only if they differ.
    if (restarts) seed_offset_ = scene.display.denoise && !changes.surfaces ? seed_offset_ + 1 : 0;
    scene_ = std::move(scene);
    if (restarts) coarseness_ = coarseness_for(scene_->output.size);
    if (!restarts && phase_ == Phase::CoarseImageShown) return;
    const SceneUpdate update = renderer_.set_scene(scene_to_render());
    is_new_view_ |= restarts;
    phase_ = restarts ? Phase::FirstImage : Phase::Converging;
    const std::scoped_lock lock(mutex_);
    status_.error.clear();
    if (restarts) status_.update = update;
  }

  Scene scene_to_render() const {
    Scene scene = *scene_;
    scene.paths.seed += seed_offset_;
    const auto shrunk = [this](uint32_t side) { return (side + coarseness_ - 1) / coarseness_; };
    if (coarseness_ > 1)
      scene.output = {{shrunk(scene.output.size.width), shrunk(scene.output.size.height)}, 1};
    return scene;
  }

  /// Removes each request as it is answered.
  void answer(std::vector<PickRequest>& picks) {
    for (; !picks.empty(); picks.pop_back()) {
      picks.back().answer.set_value(picks.back().find(renderer_));
      on_news_();
    }
  }

  /// By how much to divide the image's sides for one sample to be quick.
  uint32_t coarseness_for(ImageSize size) const {
    constexpr double kCoarsest = 16.0;
    const double slowness = ms_per_path_ * static_cast<double>(size.pixel_count()) / kPatienceMilliseconds;
    return static_cast<uint32_t>(std::clamp(std::ceil(std::sqrt(slowness)), 1.0, kCoarsest));
  }

  void advance() {
    if (phase_ == Phase::Idle) return;
    if (phase_ == Phase::CoarseImageShown) {
      coarseness_ /= 2;
      renderer_.set_scene(scene_to_render());
      is_new_view_ = true;
      phase_ = Phase::Converging;
    }
    needs_developing_ = needs_developing_ || !renderer_.finished();
    const bool may_be_dropped =
        phase_ == Phase::Converging && renderer_.stats().samples > 0 && !renderer_.finished();
    if (!renderer_.step(may_be_dropped ? is_outdated_ : std::stop_token())) return;
    if (coarseness_ > 1) {
      phase_ = Phase::CoarseImageShown;
    } else {
      phase_ = renderer_.finished() ? Phase::Idle : Phase::Converging;
    }
    if (!may_wait()) publish(std::exchange(needs_developing_, false));
  }

  /// Once the picture hardly changes from one wave to the next, showing each would only slow the render.
  bool may_wait() const {
    return phase_ == Phase::Converging && !is_news_due_ && renderer_.stats().samples > kSamplesShownAtOnce &&
           since_news_.milliseconds() < kMillisecondsBetweenLateImages;
  }

  std::shared_ptr<const Image<uint8_t>> mask_selection() const {
    std::unique_lock lock(mutex_);
    const std::optional<NodeId> selected = selected_;
    lock.unlock();
    for (uint32_t node = 0; selected && scene_ && node < scene_->nodes.size(); ++node) {
      if (scene_->nodes[node].id == *selected)
        return std::make_shared<const Image<uint8_t>>(renderer_.mask(node));
    }
    return nullptr;
  }

  void publish_selection() {
    auto mask = mask_selection();
    {
      const std::scoped_lock lock(mutex_);
      status_.selection = std::move(mask);
    }
    on_news_();
  }

  void publish(bool has_new_image) {
    is_news_due_ = false;
    since_news_ = {};
    RenderStats stats = renderer_.stats();
    const Stopwatch stopwatch;
    if (has_new_image) show_new_image();
    const double develop_ms = stopwatch.milliseconds();
    if (has_new_image && stats.samples == 1) {
      ms_per_path_ = (stats.render_ms + develop_ms) / static_cast<double>(stats.paths);
    }
    const bool is_new_view = std::exchange(is_new_view_, false);
    auto mask = is_new_view ? mask_selection() : nullptr;
    if (coarseness_ > 1) stats.samples = 0;
    {
      const std::scoped_lock lock(mutex_);
      status_.frame += has_new_image ? 1 : 0;
      status_.stats = stats;
      if (is_new_view) status_.selection = std::move(mask);
      status_.metered_exposure = picture_.metered_exposure();
      if (has_new_image) status_.develop_ms = develop_ms;
      status_.finished = phase_ == Phase::Idle && !requests_.scene;
    }
    on_news_();
  }

  void show_new_image() {
    needs_developing_ = !picture_.develop(renderer_, phase_ == Phase::Idle);
    if (needs_developing_ && phase_ == Phase::Idle) phase_ = Phase::Converging;
  }

  void fail(const std::exception& error, Requests& requests) {
    for (PickRequest& pick : requests.picks) pick.answer.set_value(std::nullopt);
    phase_ = Phase::Idle;
    scene_.reset();
    {
      const std::scoped_lock lock(mutex_);
      status_.error = error.what();
    }
    on_news_();
  }

  // Only the render thread's.
  Device device_;
  Renderer renderer_;
  std::optional<Scene> scene_;
  Phase phase_ = Phase::Idle;
  uint32_t coarseness_ = 1;  ///< What the sides of the image in hand are divided by.
  double ms_per_path_;
  uint32_t seed_offset_ = 0;
  std::stop_token is_outdated_;
  bool needs_developing_ = false;
  bool is_news_due_ = false;  ///< A scene has come since the last status was published.
  Stopwatch since_news_;
  bool is_new_view_ = false;  ///< The selection's mask is of an earlier view or size.

  LivePicture picture_;

  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  Requests requests_;
  Scene submitted_;
  std::stop_source outdated_;  ///< Stopped by an edit that will discard the samples in flight.
  std::optional<NodeId> selected_;
  LiveStatus status_;

  std::function<void()> on_news_;
  std::jthread thread_;  ///< Last, so that it ends before anything that it uses.
};

LiveRenderer::LiveRenderer(const Device& device, std::function<void()> on_news)
    : worker_(std::make_unique<Worker>(device, std::move(on_news))) {}

LiveRenderer::~LiveRenderer() = default;

void LiveRenderer::submit(Scene scene) { worker_->submit(std::move(scene)); }

void LiveRenderer::select(std::optional<NodeId> node) { worker_->select(node); }

LiveStatus LiveRenderer::status() const { return worker_->status(); }

std::future<std::optional<Pick>> LiveRenderer::pick(Vec2 point) {
  return worker_->pick({[point](Renderer& renderer) { return renderer.pick(point); }});
}

std::future<std::optional<Pick>> LiveRenderer::pick_along(const Ray& ray) {
  return worker_->pick({[ray](Renderer& renderer) { return renderer.pick_along(ray); }});
}

const Device& LiveRenderer::display_device() const { return worker_->picture().display_device(); }

void LiveRenderer::present(const DisplaySettings& display, ImageSize size, Rgba8* pixels) {
  worker_->picture().present(display, size, pixels);
}

}  // namespace glimmer
