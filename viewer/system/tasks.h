#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace glimmer::viewer {

struct TaskProgress {
  std::string detail;
  float fraction = -1.0f;  ///< Negative if it is unknown.
};

/// Long work that reports its progress and can be cancelled. Any thread may use it.
class Task {
 public:
  explicit Task(std::string title) : title_(std::move(title)) {}

  const std::string& title() const { return title_; }
  TaskProgress progress() const;
  void report(TaskProgress progress);

  /// The result is discarded from now on, even if the work takes a while to stop.
  void cancel() { stop_.request_stop(); }
  bool cancelled() const { return stop_.stop_requested(); }
  std::stop_token stop_token() const { return stop_.get_token(); }

  /// Call it for work whose partial result is still of use.
  void finish_even_if_cancelled() { always_finishes_ = true; }
  bool should_finish() const { return always_finishes_ || !cancelled(); }

 private:
  std::string title_;
  mutable std::mutex mutex_;
  TaskProgress progress_;
  std::stop_source stop_;
  std::atomic<bool> always_finishes_ = false;
};

/// Runs tasks on background threads. Unlike jobs, they finish in any order. The destructor cancels them.
class Tasks {
 public:
  using Finish = std::function<void()>;

  /// `wake` is called from a task's thread when it is ready to finish.
  explicit Tasks(std::function<void()> wake) : wake_(std::move(wake)) {}
  ~Tasks();

  /// The pointer expires once the task is over.
  std::weak_ptr<Task> start(std::string title, std::function<Finish(Task&)> work);

  /// Returns the last step of a task whose work is done, or nothing. Calling that step throws whatever the
  /// work threw.
  Finish take_ready();

  /// Those that have not been cancelled.
  std::vector<Task*> running() const;

 private:
  struct Run {
    std::shared_ptr<Task> task;
    Finish finish;
    std::atomic<bool> ready = false;
    std::jthread thread;
  };

  std::function<void()> wake_;
  std::vector<std::unique_ptr<Run>> runs_;
};

/// Runs `work`, and returns the absolute paths of the files that it read or looked for. If there is a `task`,
/// each read is reported as its progress, and throws once the task is cancelled.
std::vector<std::string> files_read_by(const std::function<void()>& work, Task* task = nullptr);

inline bool is_running(const std::weak_ptr<Task>& task) {
  const std::shared_ptr<Task> held = task.lock();
  return held && !held->cancelled();
}

inline void cancel(const std::weak_ptr<Task>& task) {
  if (const std::shared_ptr<Task> held = task.lock()) held->cancel();
}

}  // namespace glimmer::viewer
