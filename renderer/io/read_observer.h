#pragma once

#include <filesystem>
#include <functional>
#include <utility>

namespace glimmer {

/// While it exists, its listener is told of each file that this thread, or a job that the thread starts, is
/// about to read. That is how a caller shows the progress of a load, learns what a scene depends on and, by
/// throwing, stops the load.
class ReadObserver {
 public:
  /// It may be called from several threads at once.
  using Listener = std::function<void(const std::filesystem::path&)>;

  explicit ReadObserver(const Listener* listener) : outer_(std::exchange(current(), listener)) {}
  ~ReadObserver() { current() = outer_; }
  ReadObserver(const ReadObserver&) = delete;
  ReadObserver& operator=(const ReadObserver&) = delete;

  /// This thread's listener, or null.
  static const Listener*& current() {
    thread_local const Listener* listener = nullptr;
    return listener;
  }

  /// Tells this thread's listener, if it has one.
  static void report(const std::filesystem::path& file) {
    if (const Listener* listener = current()) (*listener)(file);
  }

 private:
  const Listener* outer_;
};

}  // namespace glimmer
