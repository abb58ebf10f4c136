#include "viewer/system/file_watcher.h"

#include <array>
#include <filesystem>
#include <utility>

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>

namespace glimmer::viewer {
namespace {

namespace fs = std::filesystem;

/// An exporter writes a model, its materials and its textures one after another.
constexpr int kQuietMilliseconds = 250;

}  // namespace

FileWatcher::FileWatcher(std::function<void()> wake)
    : wake_(std::move(wake)), inotify_(inotify_init1(IN_CLOEXEC)), stop_(eventfd(0, EFD_CLOEXEC)) {
  if (inotify_.number() >= 0 && stop_.number() >= 0) thread_ = std::jthread([this] { listen(); });
}

FileWatcher::~FileWatcher() { eventfd_write(stop_.number(), 1); }

/// Watching the folder, not the file, also catches a new file that is renamed over the old one.
void FileWatcher::watch(const std::string& path) {
  std::error_code ignored;
  const std::lock_guard lock(mutex_);
  for (const fs::path& file : {fs::absolute(path, ignored), fs::canonical(path, ignored)}) {
    const int folder =
        inotify_add_watch(inotify_.number(), file.parent_path().c_str(), IN_CLOSE_WRITE | IN_MOVED_TO);
    if (folder >= 0) paths_[{folder, file.filename()}] = path;
  }
}

void FileWatcher::ignore(const std::string& path) {
  const std::lock_guard lock(mutex_);
  std::erase_if(paths_, [&](const auto& watched) { return watched.second == path; });
}

void FileWatcher::clear() {
  const std::lock_guard lock(mutex_);
  for (const auto& [entry, path] : paths_) inotify_rm_watch(inotify_.number(), entry.first);
  paths_.clear();
  unsettled_.clear();
  changes_.clear();
}

std::set<std::string> FileWatcher::take_changes() {
  const std::lock_guard lock(mutex_);
  return std::exchange(changes_, {});
}

void FileWatcher::listen() {
  using Clock = std::chrono::steady_clock;
  std::array<pollfd, 2> sources{{{inotify_.number(), POLLIN, 0}, {stop_.number(), POLLIN, 0}}};
  bool settling = false;
  Clock::time_point last_change;
  while (sources[1].revents == 0) {
    if (poll(sources.data(), sources.size(), settling ? kQuietMilliseconds : -1) > 0 &&
        sources[0].revents != 0 && read_events()) {
      settling = true;
      last_change = Clock::now();
    }
    if (!settling || Clock::now() - last_change < std::chrono::milliseconds(kQuietMilliseconds)) continue;
    settling = false;
    const std::lock_guard lock(mutex_);
    changes_.merge(std::exchange(unsettled_, {}));
    wake_();
  }
}

/// Returns whether any was about a watched file.
bool FileWatcher::read_events() {
  alignas(inotify_event) std::array<char, 16384> bytes;
  const ssize_t size = read(inotify_.number(), bytes.data(), bytes.size());
  const std::lock_guard lock(mutex_);
  bool relevant = false;
  for (ssize_t offset = 0; offset < size;) {
    const auto& event = *reinterpret_cast<const inotify_event*>(bytes.data() + offset);
    offset += static_cast<ssize_t>(sizeof(inotify_event) + event.len);
    const auto found = paths_.find({event.wd, event.len > 0 ? event.name : ""});
    if (found == paths_.end()) continue;
    unsettled_.insert(found->second);
    relevant = true;
  }
  return relevant;
}

}  // namespace glimmer::viewer
