#include "glimmer/engine/live/mailbox.h"

#include <utility>

#include "glimmer/scene/changes.h"

namespace glimmer {

void PickRequest::answer(std::optional<Pick> pick) {
  if (promise_) std::exchange(promise_, nullptr)->set_value(pick);
}

uint64_t LiveMailbox::submit(Scene scene) {
  const std::scoped_lock lock(mutex_);
  if (compare_scenes(submitted_, scene).image) outdated_.request_stop();
  submitted_ = std::move(scene);
  ++submissions_;
  request_scene();
  return submissions_;
}

void LiveMailbox::try_again() {
  const std::scoped_lock lock(mutex_);
  if (!status_.degradation) return;
  requests_.try_again = true;
  request_scene();
}

void LiveMailbox::request_scene() {
  requests_.scene = submitted_;
  requests_.submission = submissions_;
  status_.finished = false;
  wake_.notify_one();
}

void LiveMailbox::select(std::vector<NodeId> nodes) {
  const std::scoped_lock lock(mutex_);
  if (selected_ == nodes) return;
  selected_ = std::move(nodes);
  requests_.reselected = true;
  wake_.notify_one();
}

std::future<std::optional<Pick>> LiveMailbox::pick(PickRequest::Find find) {
  const std::scoped_lock lock(mutex_);
  wake_.notify_one();
  return requests_.picks.emplace_back(std::move(find)).future();
}

LiveStatus LiveMailbox::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

LiveRequests LiveMailbox::take(bool wait, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  if (wait) wake_.wait(lock, stop, [this] { return !requests_.empty(); });
  if (outdated_.stop_requested()) outdated_ = {};
  requests_.outdated = outdated_.get_token();
  return std::exchange(requests_, {});
}

std::vector<NodeId> LiveMailbox::selected() const {
  const std::scoped_lock lock(mutex_);
  return selected_;
}

void LiveMailbox::publish(const std::function<void(LiveStatus&)>& change) {
  {
    const std::scoped_lock lock(mutex_);
    change(status_);
    if (requests_.scene) status_.finished = false;
  }
  on_news_();
}

}  // namespace glimmer
