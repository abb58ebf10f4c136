#include "viewer/panels/objects_panel.h"

#include "glimmer/scene/animation.h"
#include "glimmer/scene/origin.h"
#include "glimmer/scene/subtrees.h"
#include "viewer/gui/fields.h"
#include "viewer/objects/object_edits.h"
#include "viewer/panels/light_fields.h"
#include "viewer/panels/shape_fields.h"

namespace glimmer::viewer {
namespace {

void edit_name(Scene& scene, uint32_t node) {
  std::string name = scene.nodes[node].name;
  name_field({"Name", ""}, name);
  if (name != scene.nodes[node].name) scene.nodes.edit(node).name = name;
}

float drag_step(const Scene& scene, uint32_t node) {
  const float parent_scale = length(node_to_world(scene, scene.nodes[node].parent).linear[0]);
  return 0.002f * distance(scene.camera.eye, scene.camera.target) / max(parent_scale, 1e-12f);
}

void show_dimensions(const Bounds& bounds) {
  if (bounds.empty()) return;
  const Row row({"Dimensions", "Along the world's x, y and z, of which y is up."});
  text(format_dimensions(bounds.size()), kMutedColor);
}

void describe_scene(Editor& editor) {
  paragraph("Click an object, here or in the picture. With Ctrl, click more or drag a box.", kMutedColor);
  show_dimensions(editor.document.subject);
  if (!editor.scene().nodes.empty()) import_fields(editor, 0);
}

}  // namespace

void ObjectsPanel::draw(Editor& editor) {
  // The list keeps its height whatever is selected, so that its lines stay under the pointer. It leaves room
  // for the fields, and those take two more lines in a scene that is far from the origin.
  const bool is_far = editor.scene().origin != DVec3(0.0);
  const float fields_height = em(20.0f) + (is_far ? 2.0f * ImGui::GetFrameHeightWithSpacing() : 0.0f);
  const float for_all_nodes = static_cast<float>(editor.scene().nodes.size() + 1) * ImGui::GetFrameHeight();
  outliner_.draw(editor, max(min(ImGui::GetContentRegionAvail().y - fields_height, for_all_nodes), em(7.0f)));
  ImGui::Spacing();
  const uint32_t node = editor.selected_node();
  if (node == kNone) return describe_scene(editor);
  if (const size_t count = editor.selection.ids().size(); count > 1) {
    paragraph(std::to_string(count) + " objects. Move them together with G, or group them with Ctrl+G.",
              kMutedColor);
    return show_dimensions(editor.selection.bounds(editor.scene()));
  }

  // With an id for each node, text that is being typed for one cannot end up in the next.
  ImGui::PushID(static_cast<int>(node));
  Scene& scene = editor.scene();
  edit_name(scene, node);
  if (const auto transform = start_.edit(scene.nodes[node].transform, parent_origin(scene, scene.nodes[node]),
                                         drag_step(scene, node)))
    move_node(scene.nodes.edit(node), *transform);
  shape_fields(editor, node);
  edit_motion(scene, node);
  if (scene.nodes[node].parent == kNone) import_fields(editor, node);
  if (gives_light(scene, node)) {
    heading("Light");
    light_fields(editor, node);
  }
  visibility_fields(scene, node);
  ImGui::PopID();
}

void ObjectsPanel::edit_motion(Scene& scene, uint32_t node) {
  const bool moved = scene.nodes[node].end_transform.has_value();
  bool moves = moved;
  checkbox_field(
      {"Moves", "Blurs it: while the shutter is open it goes from the place above to the one below."}, moves);
  if (moves != moved)
    scene.nodes.edit(node).end_transform = moves ? std::optional(scene.nodes[node].transform) : std::nullopt;
  if (!moves) return;
  heading("When the shutter closes");
  ImGui::PushID("end");
  if (const auto end = end_.edit(*scene.nodes[node].end_transform, parent_origin(scene, scene.nodes[node]),
                                 drag_step(scene, node)))
    scene.nodes.edit(node).end_transform = end;
  ImGui::PopID();
}

}  // namespace glimmer::viewer
