#pragma once

#include <atomic>
#include <functional>
#include <thread>

namespace glimmer {

/// While it lives, Ctrl-C, SIGTERM and SIGHUP ask the program to finish instead of killing it; a second
/// Ctrl-C still kills. There can be only one at a time.
class InterruptWatch {
 public:
  /// `on_interrupt` is called on an ordinary thread, so it is free of a signal handler's restrictions.
  explicit InterruptWatch(std::function<void()> on_interrupt = [] {});
  ~InterruptWatch();

  bool interrupted() const { return interrupted_; }

 private:
  std::atomic<bool> interrupted_ = false;
  std::atomic<bool> is_stopping_ = false;
  std::thread watcher_;
};

}  // namespace glimmer
