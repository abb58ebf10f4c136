#pragma once

#include "glimmer/engine/batch/shots.h"
#include "viewer/app/document_files.h"
#include "viewer/editor/action.h"
#include "viewer/panels/finished_renders.h"

namespace glimmer::viewer {

/// Renders the open document to files in the background, one job at a time.
class RenderJobs {
 public:
  /// `adjust_scene` makes the changes that the tools make to the scene in the window, such as painting a heat
  /// map on it.
  RenderJobs(Editor& editor, const OpenDocument& document, const DocumentFiles& files,
             std::function<void(Scene&)> adjust_scene)
      : editor_(editor), document_(document), files_(files), adjust_scene_(std::move(adjust_scene)) {}

  /// Each asks for a file's name, and starts a job. The menu and the panels' buttons share them.
  Action still_action();
  Action series_action(ShotChoice choice);
  Action film_action();

  /// Shows what the last job wrote.
  void draw_finished() { finished_.draw(editor_); }

  bool is_rendering() const { return is_running(task_); }
  /// Lets the viewport try again once a job has ended, since that may have had the memory that the picture
  /// lacked.
  void update();

 private:
  Scene as_in_window(Scene scene) const;
  std::string task_title(const std::string& path) const;
  void ask_for_stills(ShotChoice choice);
  void start_stills(const std::string& path, const std::vector<Shot>& shots);
  void ask_for_film();
  void start_film(const std::string& path);

  Editor& editor_;
  const OpenDocument& document_;
  const DocumentFiles& files_;
  std::function<void(Scene&)> adjust_scene_;
  std::weak_ptr<Task> task_;
  bool had_task_ = false;
  FinishedRenders finished_;
};

}  // namespace glimmer::viewer
