#pragma once

#include "viewer/panels/dialogs.h"
#include "viewer/panels/notices.h"
#include "viewer/system/jobs.h"
#include "viewer/system/tasks.h"

namespace glimmer::viewer {

/// All that is answered later: work on other threads, picks and dialogs, and the notices that tell of them.
class ViewerServices final : public Services {
 public:
  /// `show_scene` brings the viewport up to date with the edits so far.
  ViewerServices(Viewport& viewport, std::function<void()> show_scene);

  void announce(Tone tone, const std::string& message) override;
  /// An empty note shows nothing.
  void run_job(std::string note, std::function<Finish()> work) override;
  void ask_for_file(FileRequest request, std::function<void(const std::string&)> chosen) override;
  void pick(Vec2 pixel, std::function<void(const std::optional<Pick>&)> answered) override;
  Viewport& viewport() override { return viewport_; }

  /// Shows its progress, with a button to cancel it. It outlasts the scene.
  std::weak_ptr<Task> run_task(std::string title, std::function<Finish(Task&)> work);
  void ask(Question question) { questions_.ask(std::move(question)); }

  /// `listener` is told which files each job has read, such as a texture that the user chose.
  void report_reads_to(std::function<void(const std::vector<std::string>&)> listener) {
    on_read_ = std::move(listener);
  }

  /// `check` throws if a file that the user has chosen to write must not be replaced.
  void check_outputs_with(std::function<void(const std::filesystem::path&)> check) {
    check_output_ = std::move(check);
  }

  /// Announces what `step` throws.
  void survive(const std::function<void()>& step);

  /// Drops the callbacks that were meant for the last scene. Dialogs start in `scene_folder`, unless it is
  /// empty.
  void change_scene(const std::filesystem::path& scene_folder);

  /// Runs the callbacks that are due. A pick beyond `node_count`, as of a heat map, has a place but no node.
  void deliver(uint32_t node_count);
  void finish_jobs() { jobs_.finish_all(); }

  /// While there is one, it takes all presses.
  bool has_dialog() const { return questions_.is_open() || browser_.is_open(); }
  void press(const InputEvent& key);

  void draw(const Layout& layout, std::vector<Notice> standing);
  double seconds_until_change() const;

 private:
  std::filesystem::path& folder() { return file_request_.save_as.empty() ? open_folder_ : save_folder_; }
  void take_file(std::filesystem::path path, bool may_replace);

  Viewport& viewport_;
  std::function<void()> show_scene_;
  std::function<void(const std::vector<std::string>&)> on_read_;
  std::function<void(const std::filesystem::path&)> check_output_;
  uint64_t scene_number_ = 0;
  std::function<void(const std::optional<Pick>&)> on_pick_;

  std::filesystem::path open_folder_;
  std::filesystem::path save_folder_;  ///< Browsing for a texture must not move the scene's files.
  FileRequest file_request_;
  std::function<void(const std::string&)> on_file_;
  std::weak_ptr<Task> desktop_dialog_;
  FileBrowser browser_;

  Questions questions_;
  Notices notices_;
  Jobs jobs_;
  Tasks tasks_;
};

}  // namespace glimmer::viewer
