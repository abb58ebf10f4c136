#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <thread>

#include "viewer/system/descriptor.h"

namespace glimmer::viewer {

/// Tells when files have been written, replaced or created. It costs nothing until then.
class FileWatcher {
 public:
  /// `wake` is called from another thread once there are changes to take, and writing has paused.
  explicit FileWatcher(std::function<void()> wake);
  ~FileWatcher();

  /// The file need not exist. If its folder cannot be watched, nothing happens.
  void watch(const std::string& path);
  void ignore(const std::string& path);
  void clear();

  /// The paths as they were given to watch().
  std::set<std::string> take_changes();

 private:
  using Entry = std::pair<int, std::string>;  ///< A folder's watch, and a name in that folder.

  void listen();
  bool read_events();

  std::function<void()> wake_;
  Descriptor inotify_;
  Descriptor stop_;
  std::mutex mutex_;
  std::map<Entry, std::string> paths_;
  std::set<std::string> unsettled_;
  std::set<std::string> changes_;
  std::jthread thread_;
};

}  // namespace glimmer::viewer
