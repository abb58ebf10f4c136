#include "viewer/panels/objects_panel.h"

#include "viewer/gui/widgets.h"

namespace glimmer::viewer {

void ObjectsPanel::draw(Editor& editor) {
  const uint32_t node = editor.selected_node();
  paragraph(node == kNone ? "Click an object in the picture." : editor.scene().nodes[node].name, kQuietColor);
}

}  // namespace glimmer::viewer
