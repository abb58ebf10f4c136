#pragma once

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// The nodes that give light. It shows nothing if there are none.
class LightsPanel {
 public:
  void draw(Editor& editor);

 private:
  void find_lights(const Scene& scene);
  void draw_list(Editor& editor, uint32_t current) const;

  // The list is cached with the nodes and materials that it came from.
  std::vector<uint32_t> lights_;
  SharedVector<Node> nodes_;
  SharedVector<Material> materials_;
};

}  // namespace glimmer::viewer
