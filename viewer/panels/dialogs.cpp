#include "viewer/panels/dialogs.h"

#include <utility>

#include "viewer/gui/widgets.h"

namespace glimmer::viewer {

bool begin_dialog(const char* id, Vec2 size) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  // ImGui's own shade fades in, which would take frames that an idle window does not draw.
  ImGui::SetNextWindowPos({0.0f, 0.0f});
  ImGui::SetNextWindowSize(window);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, IM_COL32(0, 0, 0, 165));
  ImGui::Begin("shade", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs);
  ImGui::End();
  ImGui::PopStyleColor();

  if (!ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
  ImGui::SetNextWindowPos({0.5f * window.x, 0.5f * window.y}, ImGuiCond_Always, {0.5f, 0.5f});
  ImGui::SetNextWindowSize({min(size.x, 0.95f * window.x), min(size.y, 0.95f * window.y)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1.0f), em(1.0f)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.375f));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, max(em(0.07f), 1.0f));
  ImGui::PushStyleColor(ImGuiCol_PopupBg, IM_COL32(41, 41, 44, 255));
  ImGui::PushStyleColor(ImGuiCol_Border, IM_COL32(104, 104, 112, 255));
  const bool shown =
      ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleColor(2);
  ImGui::PopStyleVar(3);
  return shown;
}

void end_dialog(bool answered) {
  if (answered) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void Questions::press(const InputEvent& key) {
  const size_t count = waiting_.front().answers.size();
  if (key.code == GLFW_KEY_RIGHT || key.code == GLFW_KEY_TAB) highlighted_ = (highlighted_ + 1) % count;
  if (key.code == GLFW_KEY_LEFT) highlighted_ = (highlighted_ + count - 1) % count;
  if (key.code == GLFW_KEY_ESCAPE) highlighted_ = count - 1;
  entered_ = key.code == GLFW_KEY_ESCAPE || key.code == GLFW_KEY_ENTER || key.code == GLFW_KEY_KP_ENTER;
}

std::function<void()> Questions::draw() {
  if (!is_open() || !begin_dialog("question", {em(25.0f), 0.0f})) return {};
  const Question& question = waiting_.front();
  paragraph(question.text);
  ImGui::Dummy({0.0f, em(0.5f)});

  const Question::Answer* given = std::exchange(entered_, false) ? &question.answers[highlighted_] : nullptr;
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float width = (ImGui::GetContentRegionAvail().x + gap) / question.answers.size() - gap;
  for (size_t index = 0; index < question.answers.size(); ++index) {
    if (index > 0) ImGui::SameLine();
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(index == highlighted_ ? ImGuiCol_Header : ImGuiCol_Button));
    if (ImGui::Button(question.answers[index].label, {width, em(1.75f)})) given = &question.answers[index];
    ImGui::PopStyleColor();
  }
  end_dialog(given != nullptr);
  if (!given) return {};

  std::function<void()> chosen = given->chosen;
  waiting_.pop_front();
  highlighted_ = 0;
  return chosen;
}

}  // namespace glimmer::viewer
