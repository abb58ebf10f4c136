#include "viewer/panels/objects_panel.h"

#include <fmt/core.h>

#include "glimmer/scene/animation.h"
#include "glimmer/scene/grid.h"
#include "glimmer/scene/subtrees.h"
#include "glimmer/scene/voxel_tree.h"
#include "viewer/gui/widgets.h"
#include "viewer/objects/object_edits.h"
#include "viewer/panels/lights_panel.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

void edit_name(Scene& scene, uint32_t node) {
  constexpr size_t kRoomToType = 256;
  const Row row({"Name", ""});
  std::string name = scene.nodes[node].name;
  name.resize(name.size() + kRoomToType);
  if (ImGui::InputText("##value", name.data(), name.size(), ImGuiInputTextFlags_AutoSelectAll))
    scene.nodes.edit(node).name = name.substr(0, name.find('\0'));
}

void describe_shape(Editor& editor, uint32_t node) {
  const Scene& scene = editor.scene();
  if (scene.nodes[node].geometry == kNone) return;
  const Geometry& geometry = *scene.geometries[scene.nodes[node].geometry];
  if (const VoxelTree* tree = geometry.voxels()) {
    const Row row({"Voxels", ""});
    text(std::to_string(tree->voxels().size()), kQuietColor);
  } else if (const Grid* grid = geometry.grid()) {
    const Row row({"Cells", ""});
    text(fmt::format("{} × {} × {}", grid->size().x, grid->size().y, grid->size().z), kQuietColor);
  } else {
    const Row row({geometry.mesh() ? "Triangles" : "Shapes", ""});
    text(std::to_string(geometry.primitive_count()), kQuietColor);
  }
  const Row row({"Material", ""});
  if (ImGui::Button("Edit")) {
    editor.selection.select_material(scene.nodes[node].material);
    editor.tab = Tab::Materials;
  }
  ImGui::SameLine();
  text(one_line(scene.materials[scene.nodes[node].material].name), kQuietColor);
}

}  // namespace

void ObjectsPanel::draw(Editor& editor) {
  // The list keeps its height whatever is selected, so that its lines stay under the pointer.
  outliner_.draw(editor, max(ImGui::GetContentRegionAvail().y - em(18.0f), em(7.0f)));
  ImGui::Spacing();
  const uint32_t node = editor.selected_node();
  if (node == kNone) return paragraph("Click an object, here or in the picture.", kQuietColor);

  ImGui::PushID(static_cast<int>(node));  // What was being typed for one node cannot land in the next.
  edit_name(editor.scene(), node);
  edit_transform(editor, node);
  describe_shape(editor, node);
  if (gives_light(editor.scene(), node)) {
    heading("Light");
    light_fields(editor.scene(), node);
  }
  ImGui::PopID();
}

void ObjectsPanel::edit_transform(Editor& editor, uint32_t node) {
  Scene& scene = editor.scene();
  if (posed_ != scene.nodes[node].transform) {
    posed_ = scene.nodes[node].transform;
    pose_ = to_pose(posed_);
  }
  const float parent_scale = length(node_to_world(scene, scene.nodes[node].parent).linear[0]);
  const float step = 0.002f * distance(scene.camera.eye, scene.camera.target) / max(parent_scale, 1e-12f);
  Pose pose = pose_;
  point_field({"Position", "Of its origin, in its parent's space."}, pose.position, step);
  point_field({"Rotation", "In degrees about its origin: first z, then x, then y."}, pose.degrees, 0.5f);
  point_field({"Scale", "Along its own axes."}, pose.scale,
              0.005f * max(max_component(magnitudes(pose.scale)), 1e-6f));
  if (pose == pose_) return;

  const bool only_moved = pose.degrees == pose_.degrees && pose.scale == pose_.scale;
  posed_ = only_moved ? Transform{posed_.linear, pose.position} : to_transform(pose);
  pose_ = pose;
  move_node(scene.nodes.edit(node), posed_);
}

}  // namespace glimmer::viewer
