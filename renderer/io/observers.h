// How a caller follows a load: it shows the progress, learns what a scene depends on and, by throwing, stops
// it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <utility>

namespace glimmer {

/// While it exists, its listener is told of each such event on this thread.
template <class Event>
class Observer {
 public:
  using Listener = std::function<void(const Event&)>;

  explicit Observer(const Listener* listener) : outer_(std::exchange(current(), listener)) {}
  ~Observer() { current() = outer_; }
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;

  /// This thread's listener, or null.
  static const Listener*& current() {
    thread_local const Listener* listener = nullptr;
    return listener;
  }

  /// Tells this thread's listener, if it has one.
  static void report(const Event& event) {
    if (const Listener* listener = current()) (*listener)(event);
  }

 private:
  const Listener* outer_;
};

/// It is told of each file that is about to be read. The jobs that the thread starts tell it too, so it may
/// be called from several threads at once.
using ReadObserver = Observer<std::filesystem::path>;

struct LoadStep {
  std::string text;
  float fraction = -1.0f;  ///< It is negative if it is unknown.
  float seconds = 0.0f;    ///< Since the other program started.
  bool is_news = false;    ///< The user should hear of it even where no progress is shown.
};

/// It is told many times a second what another program is doing for the load.
using ProgressObserver = Observer<LoadStep>;

}  // namespace glimmer
