#include "viewer/gui/theme.h"

#include <array>
#include <cmath>
#include <initializer_list>

#include "viewer/embedded.h"

namespace glimmer::viewer {
namespace {

constexpr float kFontPixels = 16.0f;

void add_font(float ui_scale) {
  ImFontConfig config;
  config.SizePixels = std::round(kFontPixels * ui_scale);
#if GLIMMER_HAS_FONT
  // Latin, Greek, Cyrillic, punctuation and the replacement character.
  static constexpr auto kGlyphs =
      std::to_array<ImWchar>({0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x2027, 0xFFFD, 0xFFFD, 0});
  const std::string_view font = embedded::gui_font();
  config.FontDataOwnedByAtlas = false;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()),
                                             config.SizePixels, &config, kGlyphs.data());
#else
  ImGui::GetIO().Fonts->AddFontDefault(&config);
#endif
}

void set_sizes(ImGuiStyle& style, float ui_scale) {
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 3};
  style.ItemSpacing = {8, 4};
  style.ItemInnerSpacing = {4, 4};
  style.ScrollbarSize = 10;
  style.GrabMinSize = 6;
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.ChildRounding = 3;
  style.PopupRounding = 5;
  style.ScaleAllSizes(ui_scale);
  style.WindowMinSize = {1, 1};
}

void set_colors(ImGuiStyle& style) {
  const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
  };
  paint(kTextColor, {ImGuiCol_Text});
  paint(kMutedColor, {ImGuiCol_TextDisabled});
  paint(IM_COL32(33, 33, 35, 255), {ImGuiCol_WindowBg, ImGuiCol_Tab});
  paint(IM_COL32(25, 25, 27, 255), {ImGuiCol_PopupBg, ImGuiCol_ChildBg});
  paint(IM_COL32(0, 0, 0, 0), {ImGuiCol_ScrollbarBg, ImGuiCol_ModalWindowDimBg});
  paint(IM_COL32(50, 50, 54, 255), {ImGuiCol_FrameBg});
  paint(IM_COL32(60, 60, 65, 255), {ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator});
  paint(IM_COL32(66, 66, 72, 255), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered});
  paint(IM_COL32(78, 78, 85, 255), {ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab});
  paint(IM_COL32(54, 84, 128, 255), {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive,
                                     ImGuiCol_TabActive, ImGuiCol_TabHovered});
  paint(IM_COL32(74, 116, 178, 255), {ImGuiCol_SliderGrab, ImGuiCol_TextSelectedBg});
  paint(IM_COL32(116, 164, 236, 255), {ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark});
}

}  // namespace

void apply_theme(float ui_scale) {
  add_font(ui_scale);
  set_sizes(ImGui::GetStyle(), ui_scale);
  set_colors(ImGui::GetStyle());
}

}  // namespace glimmer::viewer
