#pragma once

#include "glimmer/io/glimmer/scene_file.h"
#include "support/loading.h"

namespace glimmer {

/// The index of the first with this name. Throws if there is none.
template <class Named>
uint32_t index_of(const SharedVector<Named>& things, std::string_view name) {
  for (uint32_t index = 0; index < things.size(); ++index) {
    if (things[index].name == name) return index;
  }
  throw std::out_of_range("nothing is called " + std::string(name));
}

inline const Node& node_named(const Scene& scene, std::string_view name) {
  return scene.nodes[index_of(scene.nodes, name)];
}

/// Compares by value all that the scenes show or offer, whatever the order of their lists.
void expect_same_scene(const Scene& a, const Scene& b);

/// Its folder starts with the files of version1/.
class Saving : public Loading {
 protected:
  Saving();

  std::filesystem::path at(const std::string& name) const { return folder.path() / name; }
  std::string text_of(const std::string& name) const { return test::read_whole_file(at(name)); }
  void replace_in(const std::string& name, std::string_view from, std::string_view to) const;

  /// Opens a file of version 1 with these sections.
  OpenedScene open_text(const std::string& sections) const;

  /// Saves and reopens, expecting the same scene, and the same bytes from saving that.
  OpenedScene round_trip(const OpenedScene& opened, const std::string& name = "saved.glimmer") const;
};

}  // namespace glimmer
