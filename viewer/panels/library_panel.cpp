#include "viewer/panels/library_panel.h"

#include "glimmer/platform/desktop_dialog.h"
#include "glimmer/platform/system.h"
#include "glimmer/scene/subtrees.h"
#include "viewer/editor/previews.h"
#include "viewer/editor/viewport.h"
#include "viewer/gui/widgets.h"
#include "viewer/materials/preview_scenes.h"
#include "viewer/objects/names.h"
#include "viewer/tools/material_tools.h"

namespace glimmer::viewer {
namespace {

constexpr float kTileEms = 6.0f;

std::filesystem::path own_materials_folder() {
  if (data_folder().empty()) throw std::runtime_error("there is no home folder to keep materials in");
  return data_folder() / "materials";
}

/// On a part of the selection it dresses all of that, and otherwise only what is under the pointer.
void drop_preset(Editor& editor, const Preset& preset) {
  const Vec2 pixel = editor.layout.to_picture({ImGui::GetMousePos().x, ImGui::GetMousePos().y});
  const ImageSize size = editor.layout.picture;
  if (pixel.x < 0 || pixel.y < 0 || pixel.x >= size.width || pixel.y >= size.height) return;
  editor.picker.pick(pixel, [&editor, preset](const std::optional<Pick>& pick) {
    if (!pick || pick->node == kNone) return;
    std::vector<uint32_t> nodes = editor.selected_nodes();
    if (!nodes_under(editor.scene(), nodes)[pick->node]) nodes = {pick->node};
    const uint32_t worn = dress_in_preset(editor.scene(), nodes, preset);
    if (worn != kNone) editor.selection.select_material(worn);
  });
}

void draw_preset(Editor& editor, const Preset& preset, size_t number, float side) {
  ImTextureID picture{};
  if (ImGui::IsRectVisible({side, side})) {
    picture = editor.previews.picture(
        "library " + preset.group + std::to_string(number),
        material_preview({preset.parameters, preset.textures}, 1.0f, static_cast<uint32_t>(em(kTileEms))));
  }
  ImGui::PushID(&preset);
  const bool clicked = tile(preset.name, picture, Vec2(side));
  ImGui::PopID();
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left) && picture) {
    const ImVec2 at = ImGui::GetMousePos();
    ImGui::GetForegroundDrawList()->AddImageRounded(picture, at, {at.x + em(3.0f), at.y + em(3.0f)}, {0, 0},
                                                    {1, 1}, IM_COL32_WHITE, em(0.5f));
  }
  if (clicked) {
    use_preset(editor, preset);
  } else if (ImGui::IsItemDeactivated()) {
    drop_preset(editor, preset);
  }
}

}  // namespace

void LibraryPanel::draw(Editor& editor) {
  editor.notifications.catch_errors([&] { follow_own_folder(editor); });
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::InputTextWithHint("##search", "Search; then drag one onto a surface", search_.data(),
                           search_.size());
  report_item("Search");
  if (row_button("Keep the selected", 0, 2, "Adds the material of the Materials tab to your own.",
                 editor.selected_material() != kNone))
    editor.notifications.catch_errors([&] { keep_selected(editor); });
  if (row_button("Show their folder", 1, 2,
                 "Each of your own is a file there, which can be shared or deleted.")) {
    editor.notifications.catch_errors([] {
      std::filesystem::create_directories(own_materials_folder());
      open_on_desktop(own_materials_folder());
    });
  }

  ImGui::BeginChild("tiles");
  draw_group(editor, own_);
  for (std::span<const Preset> rest = material_presets(); !rest.empty();) {
    const auto count = static_cast<size_t>(std::ranges::count(rest, rest.front().group, &Preset::group));
    draw_group(editor, rest.first(count));
    rest = rest.subspan(count);
  }
  ImGui::EndChild();
}

/// Reads the folder again whenever a file has come or gone.
void LibraryPanel::follow_own_folder(Editor& editor) {
  if (reading_.valid()) {
    if (reading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    OwnPresets read = reading_.get();
    own_ = std::move(read.presets);
    for (const std::string& warning : read.warnings) editor.notifications.warning(warning);
  }
  if (data_folder().empty()) return;
  std::error_code ignored;
  const auto time = std::filesystem::last_write_time(own_materials_folder(), ignored);
  if (std::exchange(folder_time_, time) == time) return;
  // A job's callback would be dropped if a scene opened meanwhile, so the result comes by a future.
  const auto read = std::make_shared<std::packaged_task<OwnPresets()>>(
      std::bind_front(read_own_presets, own_materials_folder()));
  reading_ = read->get_future();
  editor.background.run_job("", [read] {
    (*read)();
    return Callback();
  });
}

void LibraryPanel::keep_selected(Editor& editor) {
  editor.background.run_job("Saving…", [this, &editor, folder = own_materials_folder(),
                                        scene = editor.scene(), material = editor.selected_material()] {
    return [this, &editor, file = save_own_preset(folder, scene, material)] {
      editor.notifications.info("Saved " + file.string());
      folder_time_.reset();
    };
  });
}

void LibraryPanel::draw_group(Editor& editor, std::span<const Preset> presets) const {
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float width = ImGui::GetContentRegionAvail().x + gap;
  const float columns = max(std::round(width / (em(kTileEms) + gap)), 1.0f);
  int shown = 0;
  for (const Preset& preset : presets) {
    if (!contains_ignoring_case(preset.group + ' ' + preset.name, search_.data())) continue;
    if (shown == 0) heading(preset.group);
    if (shown++ % static_cast<int>(columns) > 0) ImGui::SameLine(0.0f, gap);
    draw_preset(editor, preset, &preset - presets.data(), max(std::floor(width / columns - gap), 1.0f));
  }
}

}  // namespace glimmer::viewer
