#include "viewer/tools/camera_commands.h"

#include "glimmer/scene/subject.h"
#include "viewer/controls/camera_motion.h"
#include "viewer/controls/views.h"
#include "viewer/editor/viewport.h"

namespace glimmer::viewer {
namespace {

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

void set_panoramic(Editor& editor, bool panoramic) {
  Scene& scene = editor.scene();
  if (std::exchange(scene.camera.panoramic, panoramic) == panoramic) return;
  editor.shows_frame = panoramic;
  const auto panorama_for = [](ImageSize flat) {
    const uint32_t height = min(flat.height, kMaxImageSide / 2);
    return ImageSize{2 * height, height};
  };
  ImageSize& size = scene.output.size;
  ImageSize& before = editor.camera_mode.size_before_panorama;
  if (panoramic) {
    before = std::exchange(size, panorama_for(size));
  } else {
    size = size == panorama_for(before) ? before
                                        : ImageSize{min(size.height * 16 / 9, kMaxImageSide), size.height};
  }
}

void ask_where_to_orbit(Editor& editor) {
  editor.point_request = {
      "Click the point to orbit about",
      [&camera = editor.scene().camera](const Pick& pick) { camera = center_on(camera, pick.position); }};
}

void ask_where_to_jump(Editor& editor) {
  editor.point_request = {"Click the point to jump to", [&editor](const Pick& pick) {
                            editor.scene().camera = jump_to(editor.scene().camera, pick.position);
                            editor.camera_mode.has_jumped = true;
                          }};
}

void ask_where_to_focus(Editor& editor) {
  editor.point_request = {"Click the point to focus on", [&camera = editor.scene().camera](const Pick& pick) {
                            camera = focus_on(camera, pick.position);
                          }};
}

void with_focus(Editor& editor, std::function<void(const Pick&)> use) {
  const ImageSize size = editor.layout.picture;
  editor.picker.pick(0.5f * Vec2(size.width, size.height),
                     [&editor, then = std::move(use)](const std::optional<Pick>& pick) {
                       then(pick.value_or(Pick{.position = editor.scene().camera.target}));
                     });
}

void frame_scene(Editor& editor) { frame(editor, subject_bounds(editor.scene())); }

void frame_selection(Editor& editor) {
  if (editor.selected_node() == kNone) return frame_scene(editor);
  frame(editor, editor.selection.bounds(editor.scene()));
}

}  // namespace glimmer::viewer
