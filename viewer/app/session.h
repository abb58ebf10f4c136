#pragma once

#include "viewer/app/opener.h"
#include "viewer/app/render_jobs.h"

namespace glimmer::viewer {

/// Connects the classes that open, reload, save and render the editor's document, and makes the File and Edit
/// menus of them.
class Session {
 public:
  /// `on_opened` is called whenever another scene has replaced the editor's. `adjust_scene` is for
  /// RenderJobs.
  Session(const ViewerSetup& setup, Editor& editor, StoredPreferences& preferences, Callback on_opened,
          std::function<void(Scene&)> adjust_scene);

  /// Loads the scene of the command line, and offers work that a crash left behind.
  void start();
  /// Call it after each event and each frame. `editing` is true while a drag or a field has yet to finish its
  /// undo step. Throws if the scene of the command line could not be loaded.
  void update(bool editing);
  /// Keeps unsaved work for the next run, unless the user chose to drop it.
  void end();

  /// Asks first if work would be lost.
  void request_quit();
  bool has_quit() const { return has_quit_; }

  Actions actions();

  OpenDocument& document() { return document_; }
  Opener& opener() { return opener_; }
  Autosaver& autosaver() { return autosaver_; }
  RenderJobs& render_jobs() { return render_jobs_; }

  bool is_loading() const { return loader_.is_loading(); }
  double seconds_until_due() const { return autosaver_.seconds_until_due(); }
  std::optional<Notice> missing_imports_notice() const { return locator_.notice(); }
  const InputFiles& all_inputs() const { return files_.all_inputs(); }

 private:
  Actions opening_actions();
  Actions output_actions();
  Actions undo_actions();
  void list_recent_files();
  void list_samples();
  void on_replaced();

  const ViewerSetup& setup_;
  Editor& editor_;
  StoredPreferences& preferences_;
  Callback on_opened_;
  bool editing_ = false;
  bool has_quit_ = false;

  // Each of these uses only those above it.
  OpenDocument document_{setup_, editor_, preferences_};
  DocumentFiles files_{editor_, document_, setup_.stats_file};
  Loader loader_{editor_, document_, files_};
  Reloader reloader_{editor_, document_, files_, loader_};
  FileLocator locator_{editor_, reloader_};
  Saver saver_{editor_, document_, files_, locator_};
  Autosaver autosaver_{editor_, document_};
  Opener opener_{editor_, document_, files_, loader_, saver_, locator_, [this] { on_replaced(); }};
  RenderJobs render_jobs_;
};

}  // namespace glimmer::viewer
