#include "viewer/gui/question_dialog.h"

#include <algorithm>
#include <utility>

#include "viewer/gui/widgets.h"

namespace glimmer::viewer {

void QuestionDialog::withdraw_about_scene() {
  if (!is_open()) return;
  const auto is_about_scene = [](const Question& question) { return !question.outlasts_scene; };
  is_withdrawn_ = is_about_scene(waiting_.front());
  waiting_.erase(std::remove_if(waiting_.begin() + 1, waiting_.end(), is_about_scene), waiting_.end());
}

void QuestionDialog::press(const InputEvent& key) {
  const size_t count = waiting_.front().answers.size();
  if (key.code == GLFW_KEY_RIGHT || key.code == GLFW_KEY_TAB) highlighted_ = (highlighted_ + 1) % count;
  if (key.code == GLFW_KEY_LEFT) highlighted_ = (highlighted_ + count - 1) % count;
  if (key.code == GLFW_KEY_ESCAPE) highlighted_ = count - 1;
  entered_ = key.code == GLFW_KEY_ESCAPE || key.code == GLFW_KEY_ENTER || key.code == GLFW_KEY_KP_ENTER;
}

std::function<void()> QuestionDialog::draw() {
  if (!is_open() || !begin_dialog("Question", {em(25.0f), 0.0f})) return {};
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
    if (button(question.answers[index].label, {width, em(1.75f)})) given = &question.answers[index];
    ImGui::PopStyleColor();
  }
  end_dialog(given || is_withdrawn_);
  if (!given && !is_withdrawn_) return {};

  std::function<void()> chosen = std::exchange(is_withdrawn_, false) ? nullptr : given->chosen;
  waiting_.pop_front();
  highlighted_ = 0;
  return chosen;
}

}  // namespace glimmer::viewer
