#include "viewer/gui/file_browser.h"

#include <algorithm>
#include <utility>

#include "glimmer/io/text.h"
#include "glimmer/platform/system.h"
#include "viewer/gui/widgets.h"
#include "viewer/system/console.h"
#include "viewer/system/typed_path.h"

namespace glimmer::viewer {
namespace {

namespace fs = std::filesystem;

constexpr float kButtonEms = 5.0f;

bool matches_extensions(const FileRequest& request, const std::string& lowercase_name) {
  const auto ends_it = [&](const std::string& extension) { return lowercase_name.ends_with(extension); };
  return request.extensions.empty() || std::ranges::any_of(request.extensions, ends_it);
}

void draw_icon(bool is_file) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const auto at = [&](float x, float y) { return ImVec2(corner.x + em(x), corner.y + em(y)); };
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (is_file) {
    canvas.AddRect(at(0.2f, 0.15f), at(0.8f, 0.9f), kMutedColor, em(0.125f), 0, max(em(0.07f), 1.0f));
  } else {
    const ImU32 color = ImGui::GetColorU32(ImGuiCol_SliderGrab);
    canvas.AddRectFilled(at(0.05f, 0.15f), at(0.5f, 0.5f), color, em(0.125f));
    canvas.AddRectFilled(at(0.05f, 0.3f), at(0.95f, 0.9f), color, em(0.125f));
  }
  ImGui::Dummy({em(1.0f), em(1.0f)});
}

}  // namespace

void FileBrowser::open(FileRequest request, const fs::path& folder) {
  request_ = std::move(request);
  cancelled_ = false;
  enter(folder);
}

void FileBrowser::press(const InputEvent& key) { cancelled_ = cancelled_ || key.code == GLFW_KEY_ESCAPE; }

std::optional<std::string> FileBrowser::draw() {
  if (!is_open() || !begin_dialog("File dialog", {em(40.0f), em(28.0f)})) return {};
  text(request_->title);
  draw_places();
  const bool opened = draw_entries();
  const bool entered = draw_name();
  std::optional<std::string> path = opened || entered ? accept() : std::nullopt;
  if (path || cancelled_) request_.reset();
  end_dialog(!is_open());
  return path;
}

void FileBrowser::enter(const fs::path& folder) {
  std::error_code error;
  const fs::path real = fs::canonical(folder, error);
  folder_ = error ? folder : real;
  entries_.clear();
  for (fs::directory_iterator entry(folder_, error), end; !error && entry != end; entry.increment(error)) {
    std::error_code ignored;
    const std::string name = entry->path().filename();
    Entry listed{!entry->is_directory(ignored), ascii_lowercase(name), name};
    if (name.starts_with('.') || (listed.is_file && !matches_extensions(*request_, listed.sort_key)))
      continue;
    entries_.push_back(std::move(listed));
  }
  std::sort(entries_.begin(), entries_.end());
  error_ = error ? error.message() : "";
  set_name(request_->save_as);
  wants_focus_ = true;
}

void FileBrowser::set_name(const std::string& name) {
  exact_name_ = name;
  name_ = {};
  editable_text(name).copy(name_.data(), name_.size() - 1);
}

bool FileBrowser::is_edited() const { return name_.data() != editable_text(exact_name_); }

void FileBrowser::keep_typed_name() {
  const fs::path typed = name_.data();
  if (!request_->save_as.empty() && is_edited() && !typed.empty() && !typed.has_parent_path())
    request_->save_as = typed;
}

void FileBrowser::draw_places() {
  const auto go_to = [this](const fs::path& folder) {
    keep_typed_name();
    enter(folder);
  };
  if (button("Up")) go_to(folder_.parent_path());
  ImGui::SameLine();
  if (button("Home") && !home_folder().empty()) go_to(home_folder());
  ImGui::SameLine();
  text(one_line(folder_.string()), kMutedColor);
  tooltip(folder_.string());
}

/// Returns whether an entry was opened by a double click.
bool FileBrowser::draw_entries() {
  bool opened = false;
  ImGui::PushID(folder_.c_str());  // Each folder has a scroll position of its own.
  ImGui::BeginChild("entries", {0.0f, -ImGui::GetFrameHeightWithSpacing()}, true);
  report_section("List");
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(entries_.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const Entry& entry = entries_[row];
      ImGui::PushID(row);
      if (ImGui::Selectable("##entry", entry.name == exact_name_ && !is_edited(),
                            ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups)) {
        keep_typed_name();
        set_name(entry.name);
        opened = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        wants_focus_ = true;
      }
      ImGui::SameLine(0.0f, 0.0f);
      draw_icon(entry.is_file);
      ImGui::SameLine();
      text(one_line(entry.name));
      ImGui::PopID();
    }
  }
  if (!error_.empty()) text(error_, kErrorColor);
  if (error_.empty() && entries_.empty()) text("There is no file of this kind here.", kMutedColor);
  ImGui::EndChild();
  ImGui::PopID();
  return opened;
}

bool FileBrowser::draw_name() {
  if (!ImGui::IsAnyMouseDown() && std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-2.0f * (em(kButtonEms) + ImGui::GetStyle().ItemSpacing.x));
  const bool entered =
      ImGui::InputTextWithHint("##name", "A name or a path", name_.data(), name_.size(),
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  report_item("Name");
  ImGui::SameLine();
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(ImGuiCol_Header));
  const bool clicked = button(request_->save_as.empty() ? "Open" : "Save", {em(kButtonEms), 0.0f});
  ImGui::PopStyleColor();
  ImGui::SameLine();
  if (button("Cancel", {em(kButtonEms), 0.0f})) cancelled_ = true;
  return entered || clicked;
}

/// Returns the chosen path. If that is a folder, it enters it instead and returns nothing.
std::optional<std::string> FileBrowser::accept() {
  const fs::path path = is_edited() ? typed_path(folder_, name_.data()) : folder_ / exact_name_;
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) return path.string();
  enter(path);
  return {};
}

}  // namespace glimmer::viewer
