#include "viewer/gui/widget_report.h"

#include <fstream>

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_internal.h>

#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

WidgetReport* active_report() { return static_cast<WidgetReport*>(ImGui::GetIO().UserData); }

void add_rectangle(WidgetReport& report, const std::string& name, const ImRect& rectangle) {
  report.add(name, {rectangle.Min.x, rectangle.Min.y}, {rectangle.GetWidth(), rectangle.GetHeight()});
}

/// A test clicks the middle of a widget, so one whose middle is out of view is left out.
void add_if_usable(WidgetReport& report, const ImGuiWindow& window, std::string_view name, ImRect rectangle) {
  const bool is_disabled = (GImGui->CurrentItemFlags & ImGuiItemFlags_Disabled) != 0;
  if (is_disabled || window.Hidden || window.SkipItems || !window.ClipRect.Contains(rectangle.GetCenter()))
    return;
  const std::string prefix = report.prefix_in(&window);
  if (prefix.empty() || name.empty()) return;
  rectangle.ClipWithFull(window.ClipRect);
  add_rectangle(report, prefix + std::string(name), rectangle);
}

}  // namespace

void WidgetReport::begin_frame() {
  prefixes_.clear();
  uses_.clear();
  lines_.clear();
}

/// write_file_atomically() would wait for the disk in every frame, and this file need not outlast a crash.
void WidgetReport::write() {
  if (lines_ == written_) return;
  const std::filesystem::path draft = file_.string() + ".new";
  if (!(std::ofstream(draft) << lines_ << std::flush))
    throw std::runtime_error("cannot write " + draft.string());
  std::filesystem::rename(draft, file_);
  written_ = lines_;
}

void WidgetReport::add(const std::string& name, Vec2 corner, Vec2 size) {
  const int use = ++uses_[name];
  const glm::ivec2 first = glm::round(corner);
  const glm::ivec2 extent = glm::ivec2(glm::round(corner + size)) - first;
  lines_ += fmt::format("{} {} {} {} {}{}\n", first.x, first.y, extent.x, extent.y, one_line(name),
                        use > 1 ? fmt::format("#{}", use) : "");
}

void WidgetReport::name_window(const ImGuiWindow* window, std::string_view name) {
  prefixes_[window] = {std::string(name) + '/', ""};
}

void WidgetReport::begin_section(const ImGuiWindow* window, std::string_view name) {
  Prefix& prefix = prefixes_.try_emplace(window, Prefix{prefix_in(window), ""}).first->second;
  prefix.section = name.empty() ? "" : std::string(name) + '/';
}

std::string WidgetReport::prefix_in(const ImGuiWindow* window) const {
  for (; window; window = window->ParentWindow) {
    if (const auto found = prefixes_.find(window); found != prefixes_.end())
      return found->second.window + found->second.section;
  }
  return {};
}

void report_window(std::string_view name) {
  WidgetReport* report = active_report();
  if (!report) return;
  const ImGuiWindow& window = *GImGui->CurrentWindow;
  report->name_window(&window, name);
  if (!window.Hidden) add_rectangle(*report, std::string(name), window.Rect());
}

void report_section(std::string_view name) {
  if (WidgetReport* report = active_report()) report->begin_section(GImGui->CurrentWindow, name);
}

void report_item(std::string_view name) {
  if (WidgetReport* report = active_report())
    add_if_usable(*report, *GImGui->CurrentWindow, name, GImGui->LastItemData.Rect);
}

void report_part(std::string_view name, std::string_view part, float from, float to) {
  WidgetReport* report = active_report();
  if (!report) return;
  const ImRect& whole = GImGui->LastItemData.Rect;
  const ImRect stretch(std::lerp(whole.Min.x, whole.Max.x, from), whole.Min.y,
                       std::lerp(whole.Min.x, whole.Max.x, to), whole.Max.y);
  add_if_usable(*report, *GImGui->CurrentWindow, fmt::format("{}/{}", name, part), stretch);
}

void report_opener(std::string_view name, bool is_open) {
  if (!is_open) return report_item(name);
  WidgetReport* report = active_report();
  if (!report) return;
  // The popup is the current window by now, and ImGui has set aside the item that opened it.
  const ImGuiWindow& popup = *GImGui->CurrentWindow;
  add_if_usable(*report, *popup.ParentWindow, name,
                GImGui->CurrentWindowStack.back().ParentLastItemDataBackup.Rect);
  report->begin_section(&popup, name);
}

void report_area(std::string_view name, Vec2 corner, Vec2 size) {
  if (WidgetReport* report = active_report()) report->add(std::string(name), corner, size);
}

}  // namespace glimmer::viewer
