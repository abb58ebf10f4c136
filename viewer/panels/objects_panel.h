#pragma once

#include "viewer/panels/node_fields.h"
#include "viewer/panels/outliner.h"

namespace glimmer::viewer {

/// The outliner, and the selected node's fields.
class ObjectsPanel {
 public:
  void draw(Editor& editor);

 private:
  void edit_motion(Scene& scene, uint32_t node);

  Outliner outliner_;
  PoseFields start_;
  PoseFields end_;
};

}  // namespace glimmer::viewer
