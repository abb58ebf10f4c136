#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "glimmer/scene/scene.h"
#include "viewer/gui/gui_renderer.h"

namespace glimmer::viewer {

/// Renders small pictures for the panels, on a thread of its own. It uses the CPU, so that it takes no memory
/// and no time from a GPU's picture.
class Previews {
 public:
  /// `wake` is called from that thread when a picture is ready.
  explicit Previews(std::function<void()> wake);

  /// The newest picture under this key, or null if there is none yet. If it is of another scene, this one is
  /// rendered once no field is being dragged.
  ImTextureID picture(const std::string& key, const Scene& scene);

  /// Lets go of all that the scenes hold.
  void clear();

 private:
  struct Entry {
    std::optional<Scene> scene;
    std::optional<GuiImage> image;
    uint64_t last_use = 0;
  };

  struct Job {
    std::string key;
    Scene scene;
    int last_wanted;  ///< The frame in which its picture was last in view.
  };

  void collect();
  void run(const std::stop_token& stop);

  std::function<void()> wake_;
  std::map<std::string, Entry> entries_;
  uint64_t uses_ = 0;

  std::mutex mutex_;
  std::condition_variable_any has_work_;
  std::vector<Job> waiting_;
  std::map<std::string, ByteImage> finished_;
  std::jthread thread_;
};

}  // namespace glimmer::viewer
