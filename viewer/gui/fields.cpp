#include "viewer/gui/fields.h"

#include <array>

#include "glimmer/math/color.h"
#include "viewer/controls/limits.h"
#include "viewer/system/typed_path.h"

namespace glimmer::viewer {
namespace {

constexpr std::array kAxisNames = {"X", "Y", "Z"};

/// Draws the axis's letter just to the left of the last item.
void draw_axis_name(int axis) {
  const ImVec2 corner = ImGui::GetItemRectMin();
  ImGui::GetWindowDrawList()->AddText({corner.x - em(1.0f), corner.y + ImGui::GetStyle().FramePadding.y},
                                      ImGui::GetColorU32(ImGuiCol_TextDisabled), kAxisNames[axis]);
}

}  // namespace

Row::Row(const Label& label) {
  ImGui::PushID(label.name.data(), label.name.data() + label.name.size());
  ImGui::AlignTextToFramePadding();
  label_text(label.name);
  tooltip(label.help);
  ImGui::SameLine();
  ImGui::SetCursorPosX(em(kLabelEms));
  ImGui::PushItemWidth(-max(label.margin, FLT_MIN));
}

Row::~Row() {
  ImGui::PopItemWidth();
  ImGui::PopID();
}

void slider_field(const Label& label, float& value, float lowest, float highest, const char* format) {
  const Row row(label);
  // This is a drag box with a bar behind it. Unlike on ImGui's slider, a click starts typing and never makes
  // the value jump.
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(ImGui::CalcItemWidth(), ImGui::GetFrameHeight());
  const float filled = size.x * saturate((value - lowest) / (highest - lowest));
  const float rounding = ImGui::GetStyle().FrameRounding;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, ImGui::GetColorU32(ImGuiCol_FrameBg),
                       rounding);
  if (filled >= 1.0f) {
    canvas.AddRectFilled(corner, {corner.x + filled, corner.y + size.y}, ImGui::GetColorU32(ImGuiCol_Header),
                         rounding);
  }
  ImGui::PushStyleColor(ImGuiCol_FrameBg, IM_COL32(0, 0, 0, 0));
  ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, IM_COL32(255, 255, 255, 20));
  ImGui::PushStyleColor(ImGuiCol_FrameBgActive, IM_COL32(255, 255, 255, 20));
  if (ImGui::DragFloat("##value", &value, (highest - lowest) / size.x, lowest, highest, format)) {
    value = clamp(value, lowest, highest);
  }
  ImGui::PopStyleColor(3);
  report_item(label.name);
}

void log_field(const Label& label, float& value, float lowest, float highest, float small,
               const char* format) {
  const Row row(label);
  const float units_per_pixel = 0.015f * max(std::abs(value), small);
  if (ImGui::DragFloat("##value", &value, units_per_pixel, lowest, highest, format)) {
    value = clamp(value, lowest, highest);
  }
  report_item(label.name);
}

void length_field(const Label& label, float& metres, float lowest, float highest) {
  float shown = 1e3f * metres;
  log_field(label, shown, 1e3f * lowest, 1e3f * highest, 0.1f, "%.5g mm");
  if (shown != 1e3f * metres) metres = clamp(shown / 1e3f, lowest, highest);
}

void lengths_field(const Label& label, Vec3& metres, float metres_per_pixel) {
  Vec3 shown = 1e3f * metres;
  point_field(label, shown, 1e3f * metres_per_pixel);
  for (int axis = 0; axis < 3; ++axis) {
    if (shown[axis] != 1e3f * metres[axis]) metres[axis] = shown[axis] / 1e3f;
  }
}

void count_field(const Label& label, uint32_t& value, uint32_t lowest, uint32_t highest) {
  const Row row(label);
  int count = static_cast<int>(value);
  const float units_per_pixel = max(0.015f * value, 0.1f);
  if (ImGui::DragInt("##value", &count, units_per_pixel, lowest, highest, "%d",
                     ImGuiSliderFlags_AlwaysClamp)) {
    value = count;
  }
  report_item(label.name);
}

void point_field(const Label& label, Vec3& value, float units_per_pixel) {
  const Row row(label);
  if (ImGui::DragFloat3("##value", &value.x, units_per_pixel, -kMaxLength, kMaxLength, "%.4g",
                        ImGuiSliderFlags_NoRoundToFormat)) {
    value = min(max(value, Vec3(-kMaxLength)), Vec3(kMaxLength));
  }
  for (int axis = 0; axis < 3; ++axis)
    report_part(label.name, kAxisNames[axis], axis / 3.0f, (axis + 1) / 3.0f);
}

void point_field(const Label& label, Vec3& value, DVec3 origin, float units_per_pixel) {
  if (origin == DVec3(0.0)) return point_field(label, value, units_per_pixel);
  // Three numbers of this length would not fit on one line, so each gets its own.
  const Row row(label);
  const float left = ImGui::GetCursorPosX();
  const float width = ImGui::CalcItemWidth();
  for (int axis = 0; axis < 3; ++axis) {
    double stated = origin[axis] + value[axis];
    ImGui::PushID(axis);
    ImGui::SetCursorPosX(left);
    ImGui::SetNextItemWidth(width);
    if (ImGui::DragScalar("##value", ImGuiDataType_Double, &stated, units_per_pixel, nullptr, nullptr, "%.3f",
                          ImGuiSliderFlags_NoRoundToFormat))
      value[axis] = clamp(static_cast<float>(stated - origin[axis]), -kMaxLength, kMaxLength);
    ImGui::PopID();
    report_part(label.name, kAxisNames[axis], 0.0f, 1.0f);
    draw_axis_name(axis);
  }
}

void color_field(const Label& label, Vec3& value) {
  const Row row(label);
  Vec3 encoded = linear_to_srgb(value);
  if (ImGui::ColorEdit3("##value", &encoded.x,
                        ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions)) {
    value = srgb_to_linear(Vec3(saturate(encoded.x), saturate(encoded.y), saturate(encoded.z)));
  }
  report_item(label.name);
  report_part(label.name, "Swatch", 1.0f - ImGui::GetFrameHeight() / ImGui::GetItemRectSize().x, 1.0f);
}

void bright_color_field(const Label& label, Vec3& value, float highest) {
  const float before = max(max_component(value), 1.0f);
  Vec3 color = value / before;
  float factor = before;
  color_field(label, color);
  log_field({"Times", "Multiplies the colour above.", label.margin}, factor, 1.0f, highest, 1.0f);
  if (factor != before || color != value / before) value = factor * color;
}

void checkbox_field(const Label& label, bool& value) {
  const Row row(label);
  ImGui::Checkbox("##value", &value);
  report_item(label.name);
}

void name_field(const Label& label, std::string& value) {
  constexpr size_t kSpareBytes = 256;
  const Row row(label);
  std::string buffer = editable_text(value) + std::string(kSpareBytes, '\0');
  if (ImGui::InputText("##value", buffer.data(), buffer.size(), ImGuiInputTextFlags_AutoSelectAll))
    value = buffer.substr(0, buffer.find('\0'));
  report_item(label.name);
}

int choose_index(const Label& label, int current, std::initializer_list<const char*> names) {
  const Row row(label);
  const uint32_t chosen = combo_box(label.name, {names.begin(), names.end()}, current);
  return chosen == kNone ? current : static_cast<int>(chosen);
}

}  // namespace glimmer::viewer
