#include "viewer/panels/backdrop_panel.h"

#include "glimmer/io/image/read_image.h"
#include "viewer/controls/limits.h"
#include "viewer/gui/fields.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

void choose_backplate(Editor& editor) {
  const auto load = [&editor](const std::string& path) {
    editor.background.run_job("Loading " + path + "…", [&editor, path] {
      Backdrop loaded;
      load_backplate(loaded, path);
      return [&backdrop = editor.scene().backdrop, loaded] {
        backdrop.background = loaded.background;
        backdrop.image = loaded.image;
        backdrop.image_path = loaded.image_path;
      };
    });
  };
  editor.dialogs.ask_for_file({"Choose a backplate", {kImageExtensions.begin(), kImageExtensions.end()}},
                              load);
}

void edit_background(Editor& editor) {
  Backdrop& backdrop = editor.scene().backdrop;
  Background chosen = backdrop.background;
  choice_field({"Background", "What is seen behind the scene. It does not change the lighting."}, chosen,
               {"Environment", "Colour", "Transparent", "Backplate"});
  if (chosen == Background::Image && backdrop.image_path.empty() && chosen != backdrop.background)
    return choose_backplate(editor);
  backdrop.background = chosen;
  if (chosen == Background::Environment)
    slider_field({"Blur", "Puts the environment out of focus. Reflections stay sharp."}, backdrop.blur, 0.0f,
                 1.0f, "%.2f");
  if (chosen == Background::Color)
    color_field({"Colour", "Shown exactly, whatever the exposure and the tone map."}, backdrop.color);
  if (chosen != Background::Image) return;
  const Row row({"Backplate", "It is scaled to cover the picture, and shown as it is."});
  if (button("Choose…")) choose_backplate(editor);
  ImGui::SameLine();
  text(one_line(std::filesystem::path(backdrop.image_path).filename().native()),
       backdrop.image ? kMutedColor : kWarningColor);
}

void edit_ground(Backdrop& backdrop) {
  checkbox_field({"Ground", "An endless floor under the scene, of which only shadows and reflections show."},
                 backdrop.ground);
  if (!backdrop.ground) return;
  log_field({"Height", "Above the scene's lowest point."}, backdrop.ground_offset, -kMaxLength, kMaxLength,
            0.1f);
  slider_field({"Shadow", "How dark the shadows on it are."}, backdrop.shadow_strength, 0.0f, 1.0f, "%.2f");
  slider_field({"Reflection", "How strongly it mirrors the scene."}, backdrop.reflection, 0.0f, 1.0f, "%.2f");
  if (backdrop.reflection > 0.0f)
    slider_field({"Roughness", "How blurred that image is."}, backdrop.reflection_roughness, 0.0f, 1.0f,
                 "%.2f");
}

}  // namespace

void backdrop_panel(Editor& editor) {
  heading("Backdrop");
  ImGui::PushID("backdrop");
  edit_background(editor);
  edit_ground(editor.scene().backdrop);
  ImGui::PopID();
}

}  // namespace glimmer::viewer
