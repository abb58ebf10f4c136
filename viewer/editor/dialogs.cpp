#include "viewer/editor/dialogs.h"

#include <algorithm>
#include <utility>

#include "glimmer/io/paths.h"
#include "glimmer/platform/desktop_dialog.h"

namespace glimmer::viewer {

namespace fs = std::filesystem;

Dialogs::Dialogs(Notifications& notifications, BackgroundWork& background, uint64_t parent_window)
    : notifications_(notifications), background_(background), parent_window_(parent_window) {
  std::error_code error;
  const fs::path working_folder = fs::current_path(error);
  open_folder_ = save_folder_ = error ? "/" : working_folder;
}

void Dialogs::ask_for_file(FileRequest request, FileCallback chosen) {
  cancel(desktop_dialog_);
  request.parent_window = parent_window_;
  file_request_ = request;
  on_file_ = std::move(chosen);
  if (!has_desktop_dialog()) return browser_.open(std::move(request), folder());

  desktop_dialog_ =
      background_.run_task("Choose a file in the dialog", [this, request, start = folder()](Task& task) {
        return [this, path = run_desktop_dialog(request, start, task.stop_token())] {
          if (!path) return browser_.open(file_request_, folder());
          if (!path->empty()) take_file(*path, true);
        };
      });
}

/// `may_replace` is true if the user has already agreed to replace a file of exactly this name.
void Dialogs::take_file(fs::path path, bool may_replace) {
  folder() = path.parent_path();
  const bool saving = !file_request_.save_as.empty();
  const std::vector<std::string>& extensions = file_request_.extensions;
  if (saving && !extensions.empty() && std::ranges::count(extensions, lowercase_extension(path)) == 0) {
    path += extensions.front();
    may_replace = false;
  }
  if (saving && check_output_) check_output_(path);
  const auto use = [this, path] {
    if (const auto chosen = std::exchange(on_file_, {})) chosen(path);
  };
  std::error_code ignored;
  if (!saving || may_replace || !fs::exists(path, ignored)) return use();
  ask({path.filename().string() + " exists already. Replace it?", {{"Replace", use}, {"Cancel"}}});
}

void Dialogs::begin_scene(const fs::path& scene_folder) {
  // A dialog that was opened before the first scene had loaded belongs to no scene, so it stays.
  if (std::exchange(has_scene_, true)) {
    cancel(desktop_dialog_);
    browser_.press({.code = GLFW_KEY_ESCAPE});
    on_file_ = {};
    questions_.withdraw_about_scene();
  }
  if (!scene_folder.empty()) open_folder_ = save_folder_ = scene_folder;
}

void Dialogs::press(const InputEvent& key) {
  if (browser_.is_open()) return browser_.press(key);
  questions_.press(key);
}

void Dialogs::draw() {
  if (!browser_.is_open()) return notifications_.catch_errors(questions_.draw());
  if (const std::optional<std::string> path = browser_.draw())
    notifications_.catch_errors([&] { take_file(*path, false); });
}

}  // namespace glimmer::viewer
