#include "viewer/panels/camera_panel.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "glimmer/scene/origin.h"
#include "viewer/controls/camera_motion.h"
#include "viewer/controls/limits.h"
#include "viewer/controls/views.h"
#include "viewer/gui/fields.h"
#include "viewer/motion/camera_edits.h"
#include "viewer/system/console.h"
#include "viewer/tools/camera_commands.h"

namespace glimmer::viewer {
namespace {

struct NamedSize {
  const char* name;
  ImageSize size;
};

constexpr auto kSizePresets = std::to_array<NamedSize>({{"HD, 1280 × 720", {1280, 720}},
                                                        {"Full HD, 1920 × 1080", {1920, 1080}},
                                                        {"4K, 3840 × 2160", {3840, 2160}},
                                                        {"Square, 2048 × 2048", {2048, 2048}},
                                                        {"Photo, 3000 × 2000", {3000, 2000}},
                                                        {"Portrait, 2160 × 2700", {2160, 2700}}});

std::string as_options(const Scene& scene) {
  const Camera& camera = scene.camera;
  const auto point = [&](Vec3 relative) {
    const DVec3 stated = stated_point(relative, scene.origin);
    return fmt::format("{},{},{}", stated.x, stated.y, stated.z);
  };
  return fmt::format("--eye {} --target {} --fov {} --aperture {} --focus {}{}", point(camera.eye),
                     point(camera.target), camera.fov, camera.aperture, camera.focus_distance,
                     camera.panoramic      ? " --projection equirect"
                     : camera.orthographic ? " --orthographic"
                                           : "");
}

void edit_size(ImageSize& size, ImageSize viewport) {
  const Row row({"Size", "The width and height of a rendered file, in pixels. It is saved with the scene.",
                 ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x});
  std::array sides = {static_cast<int>(size.width), static_cast<int>(size.height)};
  if (ImGui::DragInt2("##sides", sides.data(), 2.0f, 1, kMaxImageSide, "%d", ImGuiSliderFlags_AlwaysClamp)) {
    size = {static_cast<uint32_t>(sides[0]), static_cast<uint32_t>(sides[1])};
  }
  report_part("Size", "Width", 0.0f, 0.5f);
  report_part("Size", "Height", 0.5f, 1.0f);
  ImGui::SameLine(0.0f, ImGui::GetStyle().ItemInnerSpacing.x);
  const bool is_open = ImGui::BeginCombo("##presets", "", ImGuiComboFlags_NoPreview);
  report_opener("Size presets", is_open);
  if (!is_open) return;
  for (const NamedSize& preset : kSizePresets) {
    if (ImGui::Selectable(preset.name, preset.size == size)) size = preset.size;
    report_item(preset.name);
  }
  if (ImGui::Selectable("As the window", viewport == size)) size = viewport;
  report_item("As the window");
  ImGui::EndCombo();
}

void edit_output(Editor& editor) {
  heading("Output");
  ImageSize& size = editor.scene().output.size;
  const ImageSize before = size;
  edit_size(size, editor.layout.viewport);
  if (size != before) editor.shows_frame = true;
  checkbox_field(
      {"Show frame", "Gives the picture the output's shape, so that it shows just what a render will."},
      editor.shows_frame);
}

void choose_side(Camera& camera) {
  constexpr std::array kNames = {"Front", "Back", "Right", "Left", "Top", "Below"};  // In Side's order.
  constexpr int kCount = kNames.size();
  for (int side = 0; side < kCount; ++side) {
    if (row_button(kNames[side], side, kCount, "")) camera = view_from(camera, static_cast<Side>(side));
  }
}

void edit_view(Editor& editor) {
  Camera& camera = editor.scene().camera;
  const float units_per_pixel = 0.005f * target_distance(camera);
  heading("View");
  choose_side(camera);
  if (row_button("Frame", 0, 3, "Fills the picture with the selection, or else with the scene.")) {
    frame_selection(editor);
  }
  if (row_button("Orbit about…", 1, 3, "Then click a surface.")) ask_where_to_orbit(editor);
  if (row_button("Jump to…", 2, 3, "Then click a surface.")) ask_where_to_jump(editor);
  const DVec3 origin = editor.scene().origin;
  point_field({"Position", "Where the camera is."}, camera.eye, origin, units_per_pixel);
  point_field({"Target", "The point that it looks at and orbits about."}, camera.target, origin,
              units_per_pixel);
}

void edit_walking(Editor& editor) {
  CameraMode& mode = editor.camera_mode;
  bool walking = mode.walking;
  checkbox_field({"Walk", "W A S D keep the eye at its height above the floor, and a drag looks around."},
                 walking);
  if (walking != mode.walking) set_walking(editor, walking);
  if (!walking) return;
  log_field({"Eye height", "In the scene's units."}, mode.eye_height, kMinLength, kMaxLength, 0.0f);
}

void edit_lens(Editor& editor) {
  Camera& camera = editor.scene().camera;
  heading("Lens");
  bool panoramic = camera.panoramic;
  checkbox_field({"Panorama", "Sees all around, for a viewer of 360° pictures."}, panoramic);
  set_panoramic(editor, panoramic);
  if (panoramic) return;
  const float fov = camera.fov;
  slider_field({"Field of view", "From the top of the picture to the bottom."}, camera.fov, kMinFov, kMaxFov,
               "%.2f°");
  const float focal_length = focal_length_of(camera.fov);
  float chosen = focal_length;
  log_field({"Focal length", "The same as the lens of a full-frame camera."}, chosen,
            focal_length_of(kMaxFov), focal_length_of(kMinFov), 1.0f, "%.4g mm");
  if (chosen != focal_length) camera.fov = fov_of_focal_length(chosen);
  if (camera.fov != fov) camera.aspect = 0.0f;
  bool orthographic = camera.orthographic;
  checkbox_field(
      {"Orthographic", "Parallel rays. The picture covers what the field of view covers at the target."},
      orthographic);
  set_orthographic(editor, orthographic);
  slider_field({"Shift across", "Slides the picture without turning the camera, in picture heights."},
               camera.shift.x, -1.0f, 1.0f);
  slider_field(
      {"Shift up", "With a level camera, this takes in a tall building and keeps its walls upright."},
      camera.shift.y, -1.0f, 1.0f);
  log_field({"Near clip", "The camera sees nothing that is nearer than this, such as a wall in its way."},
            camera.near_clip, 0.0f, kMaxLength, 0.01f * target_distance(camera));
}

void edit_focus(Editor& editor) {
  Camera& camera = editor.scene().camera;
  const float small = 0.01f * target_distance(camera);
  log_field({"Aperture", "The lens's diameter, in the scene's units. 0 keeps everything sharp."},
            camera.aperture, 0.0f, kMaxLength, small);
  const float f_stop = camera.aperture > 0.0f ? convert_f_stop(camera.aperture, camera.fov) : 0.0f;
  float chosen = f_stop;
  log_field({"F-stop", "The same for a scene in metres. The exposure stays as it is."}, chosen, 0.0f, 1e4f,
            2.0f, f_stop > 0.0f ? "f/%.3g" : "%.3g (off)");
  if (chosen != f_stop)
    camera.aperture = chosen > 0.0f ? min(convert_f_stop(chosen, camera.fov), kMaxLength) : 0.0f;
  log_field({"Focus", "The distance that is sharp, in the scene's units."}, camera.focus_distance, kMinLength,
            kMaxLength, small);
  if (row_button("Focus on…", 0, 2, "Then click a surface. It shows once the aperture is above 0.")) {
    ask_where_to_focus(editor);
  }
  if (row_button("Focus on the target", 1, 2, "")) camera = focus_on(camera, camera.target);
}

}  // namespace

void CameraPanel::draw(Editor& editor) {
  draw_list(editor);
  edit_cameras(editor);
  edit_output(editor);
  edit_view(editor);
  edit_walking(editor);
  edit_lens(editor);
  if (!editor.scene().camera.panoramic) edit_focus(editor);
  if (row_button("Copy as options", 0, 1,
                 "Copies this view for a `glimmer render` command. For one with shift or roll, add a "
                 "camera instead.")) {
    ImGui::SetClipboardText(as_options(editor.scene()).c_str());
  }
}

void CameraPanel::draw_list(Editor& editor) {
  Scene& scene = editor.scene();
  const uint32_t before = selected_;
  const auto is_in_use = [&](uint32_t index) { return scene.cameras[index].camera == scene.camera; };
  if (selected_ >= scene.cameras.size()) selected_ = kNone;
  for (uint32_t index = 0; index < scene.cameras.size(); ++index) {
    if (is_in_use(index) && (selected_ == kNone || !is_in_use(selected_))) selected_ = index;
  }

  const ListRows rows{.count = scene.cameras.size(),
                      .in_view = 3,
                      .selected = selected_,
                      .reveal = selected_ != kNone && selected_ != before,
                      .if_empty = "The scene has no cameras yet. Add keeps this view as one."};
  const uint32_t clicked = list_box(rows, [&](uint32_t row) {
    const std::string& name = scene.cameras[row].name;
    text(name.empty() ? "Camera " + std::to_string(row) : one_line(name));
    if (row != selected_ || is_in_use(row)) return;
    ImGui::SameLine();
    text("(the view has moved)", kMutedColor);
  });
  if (clicked == kNone) return;
  selected_ = clicked;
  scene.camera = scene.cameras[clicked].camera;
  editor.shows_frame = true;
}

void CameraPanel::edit_cameras(Editor& editor) {
  Scene& scene = editor.scene();
  if (row_button("Add", 0, 3, "Keeps this view, which `glimmer render --camera NAME` can then use.")) {
    add_bookmark(scene);
    editor.shows_frame = true;
    selected_ = scene.cameras.size() - 1;
  }
  const bool has_moved = selected_ != kNone && scene.cameras[selected_].camera != scene.camera;
  if (row_button("Update", 1, 3, "Moves the selected camera to this view.", has_moved)) {
    scene.cameras.edit(selected_).camera = scene.camera;
  }
  if (row_button("Delete", 2, 3, "", selected_ != kNone)) {
    remove_bookmark(scene, selected_);
    selected_ = kNone;
  }

  const std::string before = selected_ == kNone ? "" : scene.cameras[selected_].name;
  std::string name = before;
  ImGui::BeginDisabled(selected_ == kNone);
  ImGui::PushID(static_cast<int>(selected_));
  name_field({"Name", ""}, name);
  ImGui::PopID();
  ImGui::EndDisabled();
  if (name != before) rename_bookmark(scene, selected_, name);
}

}  // namespace glimmer::viewer
