#include "viewer/panels/texture_slots.h"

#include <stdexcept>

#include "viewer/gui/fields.h"
#include "viewer/gui/gui_renderer.h"
#include "viewer/materials/thumbnail.h"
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
  editor.dialogs.ask_for_file(
      {"Choose a texture", {".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp", ".hdr", ".exr"}}, load);
}

std::string file_name(const Texture& texture) {
  const std::string name = one_line(texture.name.substr(texture.name.find_last_of("/\\") + 1));
  return name.empty() ? "Unnamed texture" : name;
}

void describe_texture(const Texture& texture) {
  const ImageSize size = std::visit([](const auto& image) { return image.size; }, *texture.image);
  const bool srgb = texture.sampling.srgb && std::holds_alternative<ByteImage>(*texture.image);
  ImGui::BeginGroup();
  paragraph(file_name(texture), kTextColor, em(10.0f));
  text(std::to_string(size.width) + " × " + std::to_string(size.height), kMutedColor);
  text(srgb ? "sRGB" : "Linear", kMutedColor);
  ImGui::EndGroup();
}

void edit_binding(const MaterialField& field, TextureBinding& binding) {
  const bool reads_one_channel = !takes_color_texture(field) && field.slot != TextureSlot::Anisotropy &&
                                 field.slot != TextureSlot::Normal &&
                                 field.slot != TextureSlot::ClearcoatNormal;
  if (reads_one_channel) {
    choice_field({"Channel", "Which part of the image is read."}, binding.channel,
                 {"Red", "Green", "Blue", "Alpha"});
  }
  constexpr float kMinRepeats = 1e-3f;
  const float before = max(length(binding.uv_transform[0]), kMinRepeats);
  float repeats = before;
  log_field({"Repeats", "How often the image fits across the surface's texture coordinates."}, repeats,
            kMinRepeats, 1e4f, 0.1f);
  binding.uv_transform[0] *= repeats / before;
  binding.uv_transform[1] *= repeats / before;
}

}  // namespace

void TextureSlots::draw(Editor& editor, const MaterialField& field) {
  if (!field.slot) return;
  const Scene& scene = editor.scene();
  const uint32_t index = scene.materials[editor.selected_material()].parameters.texture(*field.slot).texture;
  const ImVec2 cursor = ImGui::GetCursorPos();
  const float side = ImGui::GetFrameHeight();

  ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x - side);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0.0f, 0.0f});
  const bool clicked = ImGui::Button("+", {side, side});
  report_part(field.label, "Texture", 0.0f, 1.0f);
  ImGui::PopStyleVar();
  if (index == kNone) {
    tooltip("Adds a texture.");
    if (clicked) choose_texture(editor, field);
  } else {
    const Texture& texture = scene.textures[index];
    ImGui::GetWindowDrawList()->AddImage(thumbnail(texture).id(), ImGui::GetItemRectMin(),
                                         ImGui::GetItemRectMax());
    tooltip(file_name(texture) + "\nClick to replace or clear it.");
    if (clicked) ImGui::OpenPopup("texture");
    draw_settings(editor, field, *field.slot);
  }
  ImGui::SetCursorPos(cursor);
}

void TextureSlots::draw_settings(Editor& editor, const MaterialField& field, TextureSlot slot) {
  ImGui::SetNextWindowSize({em(18.0f), 0.0f});
  if (!ImGui::BeginPopup("texture")) return;
  report_window("Texture");
  Scene& scene = editor.scene();
  const uint32_t material = editor.selected_material();
  TextureBinding binding = scene.materials[material].parameters.texture(slot);

  ImGui::Image(thumbnail(scene.textures[binding.texture]).id(), {em(kPreviewEms), em(kPreviewEms)});
  ImGui::SameLine(em(kLabelEms));
  describe_texture(scene.textures[binding.texture]);
  edit_binding(field, binding);
  if (row_button("Replace…", 0, 2, "")) {
    ImGui::CloseCurrentPopup();
    choose_texture(editor, field);
  }
  if (row_button("Clear", 1, 2, "")) {
    ImGui::CloseCurrentPopup();
    binding = {};
  }
  ImGui::EndPopup();
  if (binding != scene.materials[material].parameters.texture(slot)) {
    scene.materials.edit(material).parameters.texture(slot) = binding;
  }
}

const GuiImage& TextureSlots::thumbnail(const Texture& texture) {
  std::erase_if(thumbnails_, [](const auto& entry) { return entry.first.expired(); });
  std::shared_ptr<GuiImage>& image = thumbnails_[texture.image];
  if (!image) {
    image =
        std::make_shared<GuiImage>(make_thumbnail(*texture.image, static_cast<uint32_t>(em(kPreviewEms))));
  }
  return *image;
}

}  // namespace glimmer::viewer
