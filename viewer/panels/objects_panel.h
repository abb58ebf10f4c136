#pragma once

#include "viewer/objects/pose.h"
#include "viewer/panels/outliner.h"

namespace glimmer::viewer {

/// The outliner, and the selected node's fields.
class ObjectsPanel {
 public:
  void draw(Editor& editor);

 private:
  void edit_transform(Editor& editor, uint32_t node);

  Outliner outliner_;
  // The numbers stay as they were typed for as long as they give the transform, since many others would too.
  Transform posed_;
  Pose pose_;
};

}  // namespace glimmer::viewer
