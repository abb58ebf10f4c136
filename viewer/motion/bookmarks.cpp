#include "viewer/motion/bookmarks.h"

#include "viewer/motion/named_lists.h"

namespace glimmer::viewer {

uint32_t add_bookmark(Scene& scene) {
  const uint32_t bookmark = scene.cameras.push_back({.camera = scene.camera});
  rename_bookmark(scene, bookmark, "");
  return bookmark;
}

void rename_bookmark(Scene& scene, uint32_t bookmark, const std::string& name) {
  rename_entry(scene.cameras, bookmark, name.empty() ? "View" : name);
}

void remove_bookmark(Scene& scene, uint32_t bookmark) { remove_entry(scene.cameras, bookmark); }

}  // namespace glimmer::viewer
