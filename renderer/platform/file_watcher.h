#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>

namespace glimmer {

/// Reports files that have been written, replaced or created. It uses no CPU time until then.
class FileWatcher {
 public:
  /// `wake` is called from another thread once there are changes to take, and writing has paused.
  explicit FileWatcher(std::function<void()> wake);
  ~FileWatcher();

  /// The file need not exist. If its folder cannot be watched, nothing happens.
  void watch(const std::string& path);
  void ignore(const std::string& path);
  void clear();

  /// Returns the paths as they were given to watch().
  std::set<std::string> take_changes();

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace glimmer
