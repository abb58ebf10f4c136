#include "viewer/gui/widgets.h"

#include <fmt/format.h>

#include "glimmer/io/text.h"
#include "glimmer/math/color.h"
#include "viewer/system/console.h"
#include "viewer/system/typed_path.h"

namespace glimmer::viewer {
namespace {

constexpr ImGuiWindowFlags kFrameless = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                        ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

void show_tooltip(std::string_view content) {
  if (content.empty()) return;
  ImGui::BeginTooltip();
  paragraph(content, kTextColor, em(20.0f));
  ImGui::EndTooltip();
}

struct LengthUnit {
  const char* name;
  float metres;
};

LengthUnit unit_for(float metres) {
  if (metres < 1.0f) return {"mm", 1e-3f};
  return metres < 1e4f ? LengthUnit{"m", 1.0f} : LengthUnit{"km", 1e3f};
}

}  // namespace

void text(std::string_view content, ImU32 color) {
  label_text(content, color);
  report_item(content);
}

void label_text(std::string_view content, ImU32 color) {
  const std::string shown = as_utf8(content);
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(shown.data(), shown.data() + shown.size());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view content, ImU32 color, float width) {
  ImGui::PushTextWrapPos(width > 0.0f ? ImGui::GetCursorPosX() + width : 0.0f);
  text(content, color);
  ImGui::PopTextWrapPos();
}

void heading(std::string_view content) {
  ImGui::Dummy({0.0f, em(0.125f)});
  report_section({});
  text(content, kMutedColor);
  report_section(content);
  const ImVec2 end = ImGui::GetItemRectMax();
  const float middle = end.y - em(0.5f);
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  ImGui::GetWindowDrawList()->AddLine({end.x + em(0.5f), middle}, {right, middle},
                                      ImGui::GetColorU32(ImGuiCol_Separator));
}

void tooltip(std::string_view content) {
  if (ImGui::IsItemHovered()) show_tooltip(content);
}

void overlay_label(const char* content, Vec2 anchor, float pivot) {
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const float width = ImGui::CalcTextSize(content).x + 2.0f * padding.x;
  const float left = std::round(anchor.x - pivot * width);
  ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
  canvas.AddRectFilled({left, anchor.y}, {left + width, anchor.y + ImGui::GetFrameHeight()},
                       ImGui::GetColorU32(ImGuiCol_PopupBg, 0.85f), ImGui::GetStyle().FrameRounding);
  canvas.AddText({left + padding.x, anchor.y + padding.y}, kTextColor, content);
}

void begin_fixed_window(const char* name, Vec2 corner, Vec2 size, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos({corner.x, corner.y});
  ImGui::SetNextWindowSize({size.x, size.y});
  ImGui::Begin(name, nullptr, kFrameless | ImGuiWindowFlags_NoBringToFrontOnFocus | flags);
  report_window(name);
}

void begin_floating_window(const char* name, Vec2 anchor, Vec2 pivot, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos({anchor.x, anchor.y}, ImGuiCond_Always, {pivot.x, pivot.y});
  ImGui::SetNextWindowBgAlpha(0.94f);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.375f));
  ImGui::Begin(name, nullptr, kFrameless | ImGuiWindowFlags_AlwaysAutoResize | flags);
  report_window(name);
  ImGui::PopStyleVar();
}

bool begin_dialog(const char* name, Vec2 size) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  // The shade is drawn here because ImGui's own fades in, which would need frames that an idle window does
  // not draw.
  ImGui::SetNextWindowPos({0.0f, 0.0f});
  ImGui::SetNextWindowSize(window);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, IM_COL32(0, 0, 0, 165));
  ImGui::Begin("shade", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs);
  ImGui::End();
  ImGui::PopStyleColor();

  if (!ImGui::IsPopupOpen(name)) ImGui::OpenPopup(name);
  ImGui::SetNextWindowPos({0.5f * window.x, 0.5f * window.y}, ImGuiCond_Always, {0.5f, 0.5f});
  ImGui::SetNextWindowSize({min(size.x, 0.95f * window.x), min(size.y, 0.95f * window.y)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1.0f), em(1.0f)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.375f));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, max(em(0.07f), 1.0f));
  ImGui::PushStyleColor(ImGuiCol_PopupBg, IM_COL32(41, 41, 44, 255));
  ImGui::PushStyleColor(ImGuiCol_Border, IM_COL32(104, 104, 112, 255));
  const bool shown =
      ImGui::BeginPopupModal(name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleColor(2);
  ImGui::PopStyleVar(3);
  if (shown) report_window(name);
  return shown;
}

void end_dialog(bool answered) {
  if (answered) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

bool begin_menu(const char* name, bool enabled) {
  const bool is_open = ImGui::BeginMenu(name, enabled);
  if (enabled) report_opener(name, is_open);
  return is_open;
}

bool menu_item(const char* name, const char* shortcut, bool checked, bool enabled, const char* label) {
  const bool chosen = ImGui::MenuItem(label ? label : name, shortcut, checked, enabled);
  if (enabled) report_item(name);
  if (enabled && label) report_part(name, label, 0.0f, 1.0f);
  return chosen;
}

bool tile(std::string_view caption, ImTextureID picture, Vec2 size, bool is_chosen) {
  const std::string shown = as_utf8(one_line(caption));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 end(corner.x + size.x, corner.y + size.y);
  ImGui::PushID(shown.data(), shown.data() + shown.size());
  const bool clicked = ImGui::InvisibleButton("tile", {size.x, size.y + em(1.25f)});
  ImGui::PopID();
  report_item(caption);

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float rounding = ImGui::GetStyle().FrameRounding;
  canvas.AddRectFilled(corner, end, ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
  if (picture) canvas.AddImageRounded(picture, corner, end, {0, 0}, {1, 1}, IM_COL32_WHITE, rounding);
  const bool is_lit = is_chosen || ImGui::IsItemHovered();
  if (is_lit) canvas.AddRect(corner, end, ImGui::GetColorU32(ImGuiCol_CheckMark), rounding, 0, em(0.125f));
  const float spare = max(size.x - ImGui::CalcTextSize(shown.c_str()).x, 0.0f);
  const ImVec4 clip(corner.x, end.y, end.x, end.y + em(1.25f));
  canvas.AddText(nullptr, 0.0f, {std::floor(corner.x + 0.5f * spare), end.y + em(0.125f)},
                 is_lit ? kTextColor : kMutedColor, shown.c_str(), nullptr, 0.0f, &clip);
  return clicked;
}

std::string format_length(float metres) {
  const LengthUnit unit = unit_for(metres);
  return fmt::format("{:.4g} {}", metres / unit.metres, unit.name);
}

std::string format_dimensions(Vec3 metres) {
  const LengthUnit unit = unit_for(max_component(metres));
  // The rounding of a flat object's box would otherwise show as a thickness.
  const Vec3 size = step(Vec3(1e-5f * max_component(metres)), metres) * metres / unit.metres;
  return fmt::format("{:.4g} × {:.4g} × {:.4g} {}", size.x, size.y, size.z, unit.name);
}

bool button(const char* name, ImVec2 size) {
  const bool clicked = ImGui::Button(name, size);
  report_item(name);
  return clicked;
}

float button_width(const char* name) {
  return ImGui::CalcTextSize(name).x + 2.0f * ImGui::GetStyle().FramePadding.x;
}

bool row_button(const char* name, int place, int count, std::string_view help, bool enabled) {
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  if (place > 0) ImGui::SameLine(0.0f, gap);
  const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count - place) - gap;
  ImGui::BeginDisabled(!enabled);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0.0f, ImGui::GetStyle().FramePadding.y});
  const bool clicked = button(name, {std::floor(width), 0.0f});
  ImGui::PopStyleVar();
  ImGui::EndDisabled();
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) show_tooltip(help);
  return clicked;
}

bool selectable_row(size_t row, bool is_selected, float height) {
  ImGui::PushID(static_cast<int>(row));
  const bool clicked = ImGui::Selectable("##row", is_selected, 0, {0.0f, height});
  ImGui::PopID();
  ImGui::SameLine(0.0f, 0.0f);
  return clicked;
}

uint32_t combo_box(std::string_view name, const std::vector<std::string>& names, size_t current,
                   std::string_view help, const char* if_none) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const ImVec4 clip(corner.x, corner.y, corner.x + ImGui::CalcItemWidth() - ImGui::GetFrameHeight(), FLT_MAX);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const std::string id = "##" + std::string(name);
  const bool is_open = ImGui::BeginCombo(id.c_str(), "", ImGuiComboFlags_HeightLarge);
  report_opener(name, is_open);
  // ImGui's own preview would stop at a "##" in the name.
  const std::string preview = current < names.size() ? editable_text(names[current]) : if_none;
  canvas.AddText(nullptr, 0.0f, {corner.x + padding.x, corner.y + padding.y}, ImGui::GetColorU32(kTextColor),
                 preview.c_str(), nullptr, 0.0f, &clip);
  if (!is_open) {
    tooltip(help);
    return kNone;
  }
  uint32_t chosen = kNone;
  for (uint32_t row = 0; row < names.size(); ++row) {
    if (selectable_row(row, row == current)) chosen = row;
    text(one_line(names[row]));
  }
  ImGui::EndCombo();
  return chosen;
}

uint32_t list_box(const ListRows& rows, const std::function<void(uint32_t row)>& draw_row) {
  const float row_height = max(rows.row_height, ImGui::GetTextLineHeight()) + ImGui::GetStyle().ItemSpacing.y;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.25f), em(0.25f)});
  ImGui::BeginChild("list", {0.0f, rows.in_view * row_height + em(0.25f)}, true);
  ImGui::PopStyleVar();
  report_section("List");
  if (rows.reveal) ImGui::SetScrollY(max((rows.selected - 0.5f * (rows.in_view - 1)) * row_height, 0.0f));

  uint32_t clicked = kNone;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows.count), row_height);
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      if (selectable_row(row, static_cast<uint32_t>(row) == rows.selected, rows.row_height)) clicked = row;
      draw_row(row);
    }
  }
  if (rows.count == 0) paragraph(rows.if_empty, kMutedColor);
  ImGui::EndChild();
  return clicked;
}

}  // namespace glimmer::viewer
