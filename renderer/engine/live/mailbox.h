#pragma once

#include <condition_variable>
#include <mutex>
#include <vector>

#include "glimmer/engine/live/live_renderer.h"

namespace glimmer {

class Renderer;

/// A question for the render thread. One that is dropped answers that nothing is there.
class PickRequest {
 public:
  using Find = std::function<std::optional<Pick>(Renderer&)>;

  explicit PickRequest(Find find) : find_(std::move(find)) {}
  PickRequest(PickRequest&&) = default;
  PickRequest& operator=(PickRequest&&) = delete;
  ~PickRequest() { answer(std::nullopt); }

  std::future<std::optional<Pick>> future() { return promise_->get_future(); }
  std::optional<Pick> find(Renderer& renderer) const { return find_(renderer); }
  void answer(std::optional<Pick> pick);

 private:
  using Promise = std::promise<std::optional<Pick>>;

  Find find_;
  std::unique_ptr<Promise> promise_ = std::make_unique<Promise>();  ///< Null once it is kept.
};

struct LiveRequests {
  std::optional<Scene> scene;
  uint64_t submission = 0;  ///< That scene's number.
  bool try_again = false;
  std::vector<PickRequest> picks;
  bool reselected = false;
  std::stop_token outdated;  ///< Stopped by a later edit that will discard the samples in flight.

  bool empty() const { return !scene && picks.empty() && !reselected; }
};

/// All that passes between a LiveRenderer's caller and its render thread, but for the picture.
class LiveMailbox {
 public:
  explicit LiveMailbox(std::function<void()> on_news) : on_news_(std::move(on_news)) {}

  // For the caller.
  uint64_t submit(Scene scene);
  void try_again();
  void select(std::vector<NodeId> nodes);
  std::future<std::optional<Pick>> pick(PickRequest::Find find);
  LiveStatus status() const;

  // For the render thread.
  /// With `wait`, it returns only once there is a request or a stop.
  LiveRequests take(bool wait, const std::stop_token& stop);
  std::vector<NodeId> selected() const;
  /// Changes the status, and tells the caller.
  void publish(const std::function<void(LiveStatus&)>& change);
  void tell_caller() const { on_news_(); }

 private:
  void request_scene();

  std::function<void()> on_news_;
  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  LiveRequests requests_;
  Scene submitted_;
  uint64_t submissions_ = 0;
  std::stop_source outdated_;
  std::vector<NodeId> selected_;
  LiveStatus status_;
};

}  // namespace glimmer
