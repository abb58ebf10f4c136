#pragma once

#include <functional>
#include <future>
#include <list>
#include <string>
#include <thread>
#include <vector>

namespace glimmer::viewer {

/// Runs slow work on background threads. The destructor waits for what is still running.
class Jobs {
 public:
  /// The last step of a job. It changes the viewer, so it runs on the window's thread.
  using Finish = std::function<void()>;

  /// `wake` is called from a job's thread when it is ready to finish.
  explicit Jobs(std::function<void()> wake) : wake_(std::move(wake)) {}

  /// `note` tells the user what is going on meanwhile.
  void start(std::string note, std::function<Finish()> work);

  /// Finishes jobs in the order that they were started, as far as they are ready. Throws what their work
  /// threw.
  void finish_ready();
  /// The same, but waits for them all.
  void finish_all();

  std::vector<std::string> notes() const;

 private:
  struct Job {
    std::string note;
    std::future<Finish> result;
    std::jthread thread;
  };

  void finish_oldest();

  std::function<void()> wake_;
  std::list<Job> jobs_;
};

}  // namespace glimmer::viewer
