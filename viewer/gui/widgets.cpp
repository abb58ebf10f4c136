#include "viewer/gui/widgets.h"

#include "glimmer/math/color.h"
#include "viewer/controls/limits.h"

namespace glimmer::viewer {
namespace {

constexpr ImGuiWindowFlags kFrameless = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                        ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

}  // namespace

void text(std::string_view words, ImU32 color) {
  if (words.empty()) words = "";  // ImGui would take a null pointer for a C string.
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view words, ImU32 color, float width) {
  ImGui::PushTextWrapPos(width > 0.0f ? ImGui::GetCursorPosX() + width : 0.0f);
  text(words, color);
  ImGui::PopTextWrapPos();
}

void heading(std::string_view words) {
  ImGui::Dummy({0.0f, em(0.125f)});
  text(words, kQuietColor);
  const ImVec2 end = ImGui::GetItemRectMax();
  const float middle = end.y - em(0.5f);
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  ImGui::GetWindowDrawList()->AddLine({end.x + em(0.5f), middle}, {right, middle},
                                      ImGui::GetColorU32(ImGuiCol_Separator));
}

void tooltip(std::string_view words) {
  if (words.empty() || !ImGui::IsItemHovered()) return;
  ImGui::BeginTooltip();
  paragraph(words, kTextColor, em(20.0f));
  ImGui::EndTooltip();
}

void begin_fixed_window(const char* id, Vec2 corner, Vec2 size, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos({corner.x, corner.y});
  ImGui::SetNextWindowSize({size.x, size.y});
  ImGui::Begin(id, nullptr, kFrameless | ImGuiWindowFlags_NoBringToFrontOnFocus | flags);
}

void begin_floating_window(const char* id, Vec2 anchor, Vec2 pivot, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos({anchor.x, anchor.y}, ImGuiCond_Always, {pivot.x, pivot.y});
  ImGui::SetNextWindowBgAlpha(0.94f);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.375f));
  ImGui::Begin(id, nullptr, kFrameless | ImGuiWindowFlags_AlwaysAutoResize | flags);
  ImGui::PopStyleVar();
}

Row::Row(const Label& label) {
  ImGui::PushID(label.name.data(), label.name.data() + label.name.size());
  ImGui::AlignTextToFramePadding();
  text(label.name);
  tooltip(label.help);
  ImGui::SameLine(em(kLabelEms));
  ImGui::PushItemWidth(-FLT_MIN);
}

Row::~Row() {
  ImGui::PopItemWidth();
  ImGui::PopID();
}

void slider_field(const Label& label, float& value, float lowest, float highest, const char* format) {
  const Row row(label);
  // A drag box with a bar in it: unlike ImGui's slider, a click starts typing and never makes the value jump.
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
}

void magnitude_field(const Label& label, float& value, float lowest, float highest, float small) {
  const Row row(label);
  const float units_per_pixel = 0.015f * max(std::abs(value), small);
  if (ImGui::DragFloat("##value", &value, units_per_pixel, lowest, highest, "%.5g")) {
    value = clamp(value, lowest, highest);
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
}

void point_field(const Label& label, Vec3& value, float units_per_pixel) {
  const Row row(label);
  if (ImGui::DragFloat3("##value", &value.x, units_per_pixel, -kMaxLength, kMaxLength, "%.4g",
                        ImGuiSliderFlags_NoRoundToFormat)) {
    value = min(max(value, Vec3(-kMaxLength)), Vec3(kMaxLength));
  }
}

void color_field(const Label& label, Vec3& value) {
  const Row row(label);
  Vec3 encoded = linear_to_srgb(value);
  if (ImGui::ColorEdit3("##value", &encoded.x,
                        ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions)) {
    value = srgb_to_linear(Vec3(saturate(encoded.x), saturate(encoded.y), saturate(encoded.z)));
  }
}

void switch_field(const Label& label, bool& value) {
  const Row row(label);
  ImGui::Checkbox("##value", &value);
}

int choose_index(const Label& label, int current, std::initializer_list<const char*> names) {
  const Row row(label);
  ImGui::Combo("##value", &current, names.begin(), static_cast<int>(names.size()));
  return current;
}

}  // namespace glimmer::viewer
