#include "viewer/tools/camera_commands.h"

#include "glimmer/scene/subject.h"
#include "glimmer/scene/subtrees.h"
#include "viewer/controls/camera_motion.h"
#include "viewer/controls/views.h"

namespace glimmer::viewer {
namespace {

/// The world bounds of a node and all below it. If they have no geometry, it is the node's origin.
Bounds subtree_bounds(const Scene& scene, uint32_t root) {
  const std::vector<Transform> transforms = world_transforms(scene);
  const std::vector<bool> included = nodes_under(scene, root);
  Bounds bounds;
  for (uint32_t index = root; index < scene.nodes.size(); ++index) {
    if (!included[index] || scene.nodes[index].geometry == kNone) continue;
    const Bounds box =
        transform_bounds(transforms[index], scene.geometries[scene.nodes[index].geometry]->bounds());
    if (is_finite(box.size())) bounds = merge(bounds, box);
  }
  return bounds.empty() ? merge(bounds, transform_point(transforms[root], Vec3(0.0f))) : bounds;
}

void frame(Editor& editor, const Bounds& bounds) {
  editor.camera_mode.walking = false;
  editor.scene().camera = frame_view(editor.scene().camera, bounds, editor.layout.picture.aspect());
}

}  // namespace

void set_orthographic(Editor& editor, bool orthographic) {
  Camera& camera = editor.scene().camera;
  if (camera.orthographic == orthographic) return;
  camera.orthographic = orthographic;
  if (orthographic) {
    editor.camera_mode.perspective_fov = camera.fov;
  } else {
    camera = change_lens(camera, editor.camera_mode.perspective_fov);
  }
}

void set_walking(Editor& editor, bool walking) {
  editor.camera_mode.walking = walking;
  if (!walking) return;
  set_orthographic(editor, false);
  editor.scene().camera = level_view(editor.scene().camera);
}

void frame_scene(Editor& editor) { frame(editor, subject_bounds(editor.scene())); }

void frame_selection(Editor& editor) {
  const uint32_t node = editor.selected_node();
  if (node == kNone) return frame_scene(editor);
  frame(editor, subtree_bounds(editor.scene(), node));
}

}  // namespace glimmer::viewer
