#include "glimmer/platform/file_watcher.h"

#include <array>
#include <filesystem>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>

#include "glimmer/platform/posix.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

/// Changes are reported after this long a pause, because an exporter writes a model, its materials and its
/// textures one after another.
constexpr int kQuietMilliseconds = 250;

}  // namespace

struct FileWatcher::State {
  using Entry = std::pair<int, std::string>;  ///< A folder's watch, and a name in that folder.

  void listen();
  bool read_events();

  std::function<void()> wake;
  Descriptor inotify{inotify_init1(IN_CLOEXEC)};
  Descriptor stop{eventfd(0, EFD_CLOEXEC)};
  std::mutex mutex;
  std::map<Entry, std::string> paths;
  std::set<std::string> unsettled;  ///< Files that have changed, while writing has not yet paused.
  std::set<std::string> changes;
  std::jthread thread;
};

FileWatcher::FileWatcher(std::function<void()> wake) : state_(std::make_unique<State>()) {
  state_->wake = std::move(wake);
  if (state_->inotify.number() >= 0 && state_->stop.number() >= 0)
    state_->thread = std::jthread([state = state_.get()] { state->listen(); });
}

FileWatcher::~FileWatcher() { eventfd_write(state_->stop.number(), 1); }

/// Watching the folder, not the file, also catches a new file that is renamed over the old one.
void FileWatcher::watch(const std::string& path) {
  std::error_code ignored;
  const std::lock_guard lock(state_->mutex);
  for (const fs::path& file : {fs::absolute(path, ignored), fs::canonical(path, ignored)}) {
    const int folder =
        inotify_add_watch(state_->inotify.number(), file.parent_path().c_str(), IN_CLOSE_WRITE | IN_MOVED_TO);
    if (folder >= 0) state_->paths[{folder, file.filename()}] = path;
  }
}

void FileWatcher::ignore(const std::string& path) {
  const std::lock_guard lock(state_->mutex);
  std::erase_if(state_->paths, [&](const auto& watched) { return watched.second == path; });
}

void FileWatcher::clear() {
  const std::lock_guard lock(state_->mutex);
  for (const auto& [entry, path] : state_->paths) inotify_rm_watch(state_->inotify.number(), entry.first);
  state_->paths.clear();
  state_->unsettled.clear();
  state_->changes.clear();
}

std::set<std::string> FileWatcher::take_changes() {
  const std::lock_guard lock(state_->mutex);
  return std::exchange(state_->changes, {});
}

void FileWatcher::State::listen() {
  using Clock = std::chrono::steady_clock;
  std::array<pollfd, 2> sources{{{inotify.number(), POLLIN, 0}, {stop.number(), POLLIN, 0}}};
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
    const std::lock_guard lock(mutex);
    changes.merge(std::exchange(unsettled, {}));
    wake();
  }
}

/// Returns whether any was about a watched file.
bool FileWatcher::State::read_events() {
  alignas(inotify_event) std::array<char, 16384> bytes;
  const ssize_t size = read(inotify.number(), bytes.data(), bytes.size());
  const std::lock_guard lock(mutex);
  bool relevant = false;
  for (ssize_t offset = 0; offset < size;) {
    const auto& event = *reinterpret_cast<const inotify_event*>(bytes.data() + offset);
    offset += static_cast<ssize_t>(sizeof(inotify_event) + event.len);
    const auto found = paths.find({event.wd, event.len > 0 ? event.name : ""});
    if (found == paths.end()) continue;
    unsettled.insert(found->second);
    relevant = true;
  }
  return relevant;
}

}  // namespace glimmer
