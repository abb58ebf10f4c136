#include "viewer/panels/file_browser.h"

#include "viewer/gui/widgets.h"

namespace glimmer::viewer {

void FileBrowser::open(FileRequest request) {
  request_ = std::move(request);
  name_ = {};
}

std::optional<std::string> FileBrowser::draw() {
  if (!request_) return {};
  ImGui::OpenPopup("file");
  if (!ImGui::BeginPopupModal("file", nullptr, ImGuiWindowFlags_NoTitleBar)) return {};
  text(request_->title);
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  const bool entered =
      ImGui::InputText("##name", name_.data(), name_.size(), ImGuiInputTextFlags_EnterReturnsTrue);
  if (ImGui::Button("Cancel") || entered) {
    request_.reset();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
  return entered ? std::optional<std::string>(name_.data()) : std::nullopt;
}

}  // namespace glimmer::viewer
