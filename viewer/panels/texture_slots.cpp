#include "viewer/panels/texture_slots.h"

#include <stdexcept>

#include "glimmer/io/image/read_image.h"
#include "glimmer/io/image/texels.h"
#include "viewer/gui/fields.h"
#include "viewer/gui/gui_renderer.h"
#include "viewer/materials/texture_edits.h"
#include "viewer/materials/thumbnail.h"
#include "viewer/panels/texture_fields.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

constexpr float kPreviewEms = 6.0f;

void choose_texture(Editor& editor, const MaterialField& field) {
  const uint32_t material = editor.selected_material();
  const auto use = [&editor, &field, material,
                    name = editor.scene().materials[material].name](const Texture& texture) {
    // An undo or a reload may have moved the material while the file was chosen and read.
    if (material >= editor.scene().materials.size() || editor.scene().materials[material].name != name) {
      throw std::runtime_error("the material has changed in the meantime; choose its texture again");
    }
    set_texture(editor.scene(), material, field, texture);
  };
  const auto load = [&editor, use,
                     sampling = Sampling{.srgb = takes_color_texture(field)}](const std::string& path) {
    editor.background.run_job("Loading " + path + "…", [use, path, sampling] {
      return [use, texture = load_texture(path, sampling)] { use(texture); };
    });
  };
  editor.dialogs.ask_for_file({"Choose a texture", {kImageExtensions.begin(), kImageExtensions.end()}}, load);
}

std::string file_name(const Texture& texture) {
  const std::string name = one_line(texture.name.substr(texture.name.find_last_of("/\\") + 1));
  return name.empty() ? "Unnamed texture" : name;
}

void describe_texture(const Texture& texture) {
  const ImageSize size = texture.image.size();
  const bool srgb = texture.sampling.srgb && std::holds_alternative<ByteImage>(*texture.image);
  ImGui::BeginGroup();
  paragraph(file_name(texture), kTextColor, em(10.0f));
  text(std::to_string(size.width) + " × " + std::to_string(size.height), kMutedColor);
  text(srgb ? "sRGB" : "Linear", kMutedColor);
  ImGui::EndGroup();
}

/// The selected object, if it has the selected material, and otherwise the largest that does.
TexturePlacement wearer_placement(const Editor& editor) {
  const uint32_t node = editor.selected_node();
  const bool wears_it = node != kNone && editor.scene().nodes[node].material == editor.selected_material();
  return placement_around(
      editor.scene(), wears_it ? node : material_users(editor.scene(), editor.selected_material()).largest);
}

}  // namespace

void TextureSlots::draw(Editor& editor, const MaterialField& field) {
  if (!field.slot) return;
  const Scene& scene = editor.scene();
  const TextureBinding binding = scene.materials[editor.selected_material()].parameters.texture(*field.slot);
  const ImVec2 cursor = ImGui::GetCursorPos();
  const float side = ImGui::GetFrameHeight();

  ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x - side);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0.0f, 0.0f});
  if (ImGui::Button("+", {side, side})) ImGui::OpenPopup("texture");
  report_part(field.label, "Texture", 0.0f, 1.0f);
  ImGui::PopStyleVar();
  if (!binding.empty())
    ImGui::GetWindowDrawList()->AddImage(thumbnail(scene, binding), ImGui::GetItemRectMin(),
                                         ImGui::GetItemRectMax());
  tooltip(binding.empty() ? "Adds an image or a pattern." : "Shows the texture's settings.");

  ImGui::SetNextWindowSize({em(19.5f), 0.0f});
  if (ImGui::BeginPopup("texture")) {
    report_window("Texture");
    binding.empty() ? offer_textures(editor, field, *field.slot) : draw_settings(editor, field, *field.slot);
    ImGui::EndPopup();
  }
  ImGui::SetCursorPos(cursor);
}

void TextureSlots::offer_textures(Editor& editor, const MaterialField& field, TextureSlot slot) {
  constexpr int kColumns = 3;
  if (row_button("Image…", 0, 1, "")) {
    ImGui::CloseCurrentPopup();
    choose_texture(editor, field);
  }
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float width = std::floor((ImGui::GetContentRegionAvail().x + gap) / kColumns - gap);
  int shown = 0;
  for (auto number = static_cast<int>(Procedure::Noise); number <= static_cast<int>(Procedure::Scratches);
       ++number) {
    const auto procedure = static_cast<Procedure>(number);
    if (!suits_slot(procedure, slot)) continue;
    if (shown++ % kColumns > 0) ImGui::SameLine(0.0f, gap);
    if (!tile(procedure_style(procedure).name, thumbnail(editor.scene(), {.procedure = procedure}),
              {width, 0.5f * width}))
      continue;
    const TexturePlacement object = wearer_placement(editor);
    set_procedure(editor.scene().materials.edit(editor.selected_material()).parameters, field, procedure,
                  object);
  }
}

void TextureSlots::draw_settings(Editor& editor, const MaterialField& field, TextureSlot slot) {
  Scene& scene = editor.scene();
  const uint32_t material = editor.selected_material();
  TextureBinding binding = scene.materials[material].parameters.texture(slot);
  const bool is_image = binding.procedure == Procedure::None;

  ImGui::Image(thumbnail(scene, binding), {em(kPreviewEms), em(is_image ? kPreviewEms : 0.5f * kPreviewEms)});
  ImGui::SameLine(em(kLabelEms));
  is_image ? describe_texture(scene.textures[binding.texture])
           : text(procedure_style(binding.procedure).name);
  texture_fields(field, binding, wearer_placement(editor),
                 is_image ? scene.textures[binding.texture].image.size().aspect() : 1.0f);
  if (row_button("Image…", 0, 2, "Replaces it, and keeps its mapping.")) {
    ImGui::CloseCurrentPopup();
    choose_texture(editor, field);
  }
  if (row_button("Clear", 1, 2, "")) {
    ImGui::CloseCurrentPopup();
    binding = {};
  }
  if (binding != scene.materials[material].parameters.texture(slot))
    scene.materials.edit(material).parameters.texture(slot) = binding;
}

ImTextureID TextureSlots::thumbnail(const Scene& scene, const TextureBinding& binding) {
  const auto side = static_cast<uint32_t>(em(kPreviewEms));
  if (binding.procedure != Procedure::None) {
    std::shared_ptr<GuiImage>& image = patterns_[binding.procedure];
    if (!image) image = std::make_shared<GuiImage>(make_thumbnail(binding.procedure, {side, side / 2}));
    return image->id();
  }
  std::erase_if(thumbnails_, [](const auto& entry) { return entry.first.expired(); });
  const Texture& texture = scene.textures[binding.texture];
  std::shared_ptr<GuiImage>& image = thumbnails_[texture.image.on_host()];
  if (!image) image = std::make_shared<GuiImage>(make_thumbnail(*texture.image, {side, side}));
  return image->id();
}

}  // namespace glimmer::viewer
