#include "viewer/looks/bookmarks.h"

namespace glimmer::viewer {
namespace {

bool is_taken(const Scene& scene, const std::string& name, uint32_t except) {
  for (uint32_t index = 0; index < scene.cameras.size(); ++index) {
    if (index != except && scene.cameras[index].name == name) return true;
  }
  return false;
}

}  // namespace

uint32_t add_bookmark(Scene& scene) {
  const uint32_t bookmark = scene.cameras.push_back({.camera = scene.camera});
  rename_bookmark(scene, bookmark, "");
  return bookmark;
}

void rename_bookmark(Scene& scene, uint32_t bookmark, const std::string& name) {
  const std::string stem = name.empty() ? "View" : name;
  std::string unique = stem;
  for (int number = 2; is_taken(scene, unique, bookmark); ++number)
    unique = stem + " " + std::to_string(number);
  scene.cameras.edit(bookmark).name = unique;
}

void remove_bookmark(Scene& scene, uint32_t bookmark) {
  SharedVector<NamedCamera> kept;
  for (uint32_t index = 0; index < scene.cameras.size(); ++index) {
    if (index != bookmark) kept.push_back(scene.cameras[index]);
  }
  scene.cameras = kept;
}

}  // namespace glimmer::viewer
