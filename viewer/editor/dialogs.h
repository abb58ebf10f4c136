#pragma once

#include "viewer/editor/background_work.h"
#include "viewer/gui/file_browser.h"
#include "viewer/gui/question_dialog.h"

namespace glimmer::viewer {

/// Asks the user questions, and asks for files. The answer comes later, as a callback on the window's thread,
/// and what that throws is posted as an error.
class Dialogs {
 public:
  using FileCallback = std::function<void(const std::string& path)>;
  using OutputCheck = std::function<void(const std::filesystem::path&)>;

  /// `parent_window` is as a FileRequest's.
  Dialogs(Notifications& notifications, BackgroundWork& background, uint64_t parent_window);

  void ask(Question question) { questions_.ask(std::move(question)); }
  /// Uses the desktop's file dialog if there is one. `chosen` is not called if the user cancels.
  void ask_for_file(FileRequest request, FileCallback chosen);

  /// `check` is called for each file that the user chooses to write. It throws if the file must not be
  /// replaced.
  void check_outputs_with(OutputCheck check) { check_output_ = std::move(check); }

  /// Closes the dialogs that were meant for the last scene. Later ones for files start in `scene_folder`,
  /// unless that is empty.
  void begin_scene(const std::filesystem::path& scene_folder);

  /// Whether a dialog is open inside the window. While one is, all key presses must go to press().
  bool is_open() const { return questions_.is_open() || browser_.is_open(); }
  void press(const InputEvent& key);
  void draw();

 private:
  std::filesystem::path& folder() { return file_request_.save_as.empty() ? open_folder_ : save_folder_; }
  void take_file(std::filesystem::path path, bool may_replace);

  Notifications& notifications_;
  BackgroundWork& background_;
  uint64_t parent_window_;
  OutputCheck check_output_;
  bool has_scene_ = false;

  // There are two folders so that browsing for a texture does not change where the scene is saved.
  std::filesystem::path open_folder_;
  std::filesystem::path save_folder_;
  FileRequest file_request_;
  FileCallback on_file_;
  std::weak_ptr<Task> desktop_dialog_;
  FileBrowser browser_;
  QuestionDialog questions_;
};

}  // namespace glimmer::viewer
