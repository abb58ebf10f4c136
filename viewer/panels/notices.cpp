#include "viewer/panels/notices.h"

#include "viewer/gui/widgets.h"

namespace glimmer::viewer {
namespace {

ImU32 color_of(Severity severity) {
  if (severity == Severity::Info) return kTextColor;
  return severity == Severity::Warning ? kWarningColor : kErrorColor;
}

/// If the fraction is unknown, a short bar runs to and fro.
void progress_bar(float fraction) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(ImGui::GetContentRegionAvail().x, em(0.25f));
  const auto fill = [&](float from, float to, ImGuiCol color) {
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x + from * size.x, corner.y},
                                              {corner.x + to * size.x, corner.y + size.y},
                                              ImGui::GetColorU32(color));
  };
  const float start =
      fraction < 0.0f ? 0.4f + 0.4f * static_cast<float>(std::sin(2.0 * ImGui::GetTime())) : 0.0f;
  fill(0.0f, 1.0f, ImGuiCol_Button);
  fill(start, fraction < 0.0f ? start + 0.2f : fraction, ImGuiCol_CheckMark);
  ImGui::Dummy(size);
}

void show_task(Task& task) {
  const TaskProgress progress = task.progress();
  const float cancel_width = em(4.5f);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float space = ImGui::GetContentRegionAvail().x - cancel_width;
  ImGui::PushClipRect(corner, {corner.x + space - em(0.5f), corner.y + em(2.0f)}, true);
  ImGui::AlignTextToFramePadding();
  report_section({});
  text(task.title());
  report_section(task.title());
  ImGui::PopClipRect();
  ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + space);
  ImGui::PushID(&task);
  if (button("Cancel", {cancel_width, 0.0f})) task.cancel();
  ImGui::PopID();
  if (progress.detail.empty()) return;
  progress_bar(progress.fraction);
  text(progress.detail, kMutedColor);
}

}  // namespace

void notice_list(const Layout& layout, const std::vector<Notice>& notices) {
  if (notices.empty()) return;
  begin_floating_window("Notices", {em(1.0f), layout.top + layout.viewport.height - em(1.0f)}, {0.0f, 1.0f},
                        ImGuiWindowFlags_NoInputs);
  const float width = clamp(layout.viewport.width - em(4.0f), em(8.0f), em(48.0f));
  for (const Notice& notice : notices) paragraph(notice.text, color_of(notice.severity), width);
  ImGui::End();
}

void task_list(const Layout& layout, const std::vector<Task*>& tasks) {
  if (tasks.empty()) return;
  const float width = clamp(layout.viewport.width - em(2.0f), em(10.0f), em(26.0f));
  ImGui::SetNextWindowSizeConstraints({width, 0.0f}, {width, FLT_MAX});
  begin_floating_window("Tasks", {0.5f * layout.viewport.width, layout.top + em(1.0f)}, {0.5f, 0.0f});
  for (Task* task : tasks) show_task(*task);
  ImGui::End();
}

}  // namespace glimmer::viewer
