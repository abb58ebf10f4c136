#pragma once

#include <set>

#include "glimmer/platform/file_watcher.h"
#include "viewer/app/autosave.h"
#include "viewer/app/file_locator.h"
#include "viewer/app/preferences.h"
#include "viewer/app/viewer.h"
#include "viewer/app/viewer_services.h"
#include "viewer/editor/action.h"
#include "viewer/editor/editor.h"
#include "viewer/editor/history.h"

namespace glimmer::viewer {

/// The life of the editor's document: opening, reloading, undo, saving and quitting. Nothing here drops
/// unsaved work without asking, and a failure leaves the document as it was.
class Session {
 public:
  /// `on_opened` is called whenever another scene has replaced the editor's. `adjust_shown` does to a scene
  /// what the tools do to the one on show, such as painting a heat map on it.
  Session(const ViewerSetup& setup, Editor& editor, ViewerServices& services, StoredPreferences& preferences,
          std::function<void()> on_opened, std::function<void(Scene&)> adjust_shown);

  /// Loads the scene of the command line, and offers work that a crash left behind.
  void start();
  /// After each event, and each frame. `editing` while a drag or a field has yet to finish its step. Throws
  /// if the scene of the command line could not be loaded.
  void update(bool editing);
  double seconds_until_due() const;
  /// After each refresh of the viewport. A scene that has just been opened, and proves too large for the
  /// device, makes way for the one before it.
  void judge_new_scene();
  /// Writes unsaved work where it will outlast a crash, and says where. Empty if there is none.
  std::string keep_work_now();
  /// Unless the user chose to drop it, unsaved work is kept for the next run.
  void end();

  /// Maps become the environment. The first scene is opened, and the others are added to it.
  void take_dropped(const std::vector<std::string>& paths);
  void mark_camera_edit() { history_.mark_camera_edit(); }
  void mark_camera_played() { history_.mark_camera_played(editor_.scene().camera); }
  void request_quit();

  Actions actions();
  Action render_action();
  Action film_action();

  bool has_scene() const { return has_scene_; }
  bool is_loading() const { return is_running(loading_); }
  bool unsaved() const { return history_.unsaved(); }
  bool has_quit() const { return has_quit_; }
  std::string name() const { return std::filesystem::path(origin_.source).filename(); }
  std::optional<Notice> missing_imports_notice() const { return locator_.notice(); }
  /// All that has been read, for this scene or an earlier one.
  const InputFiles& all_inputs() const { return all_inputs_; }

 private:
  using Step = std::function<void()>;

  struct Origin {
    std::string source;  ///< An absolute path, or a built-in scene's name.
    SceneLoader load;

    bool is_file() const { return source.starts_with('/'); }
  };

  /// A document, and the files that were read to make it.
  struct Reading {
    Document document;
    std::vector<std::string> files;
  };

  /// All that opening another scene replaces.
  struct Replaced {
    Origin origin;
    Document document;
    Camera first_view;
    History history;
    std::set<std::string> files;
    std::filesystem::file_time_type own_file_time;
  };

  void list_recent_files();
  void list_samples();

  // session_opening.cpp
  static Reading read_observed(Task& task, const std::function<Document()>& read);
  ImageSize framing_size() const;
  Origin origin_of(const std::string& source) const;
  void open(const std::string& source, const Step& then = {});
  void load(const Origin& origin, const Step& then);
  void adopt(const Origin& origin, const Reading& reading);
  void restore(Replaced replaced);
  void settle_in(const std::vector<std::string>& files);
  void add(const std::vector<std::string>& paths);
  void rework(const std::string& title, const std::function<void(Document&)>& change, const Step& then);
  void offer_recovery();

  // session_reloading.cpp
  void watch(const std::vector<std::string>& files);
  void notice_changed_files();
  void reload(bool whole);
  void reread(const FileLocator::Reread& read, const Step& then);
  void relink(const FileLocator::Reread& read, const Step& then);
  void announce_doubts();

  // session_saving.cpp
  Document document_to_keep() const;
  bool has_own_file() const;
  std::string suggested_name(const char* extension) const;
  void finish_edits();
  void before_dropping_work(const Step& proceed);
  void save(const Step& then);
  void save_as(const Step& then);
  void save_to(const std::string& path, const Step& then);
  void check_outputs(std::vector<std::filesystem::path> outputs) const;
  void save_picture();
  std::filesystem::file_time_type own_file_time() const;
  void note_own_file();
  void keep_autosave();
  void discard_autosave();

  // session_rendering.cpp
  Scene as_in_window(Scene scene) const;
  void render_to_file();
  void render_film();
  void start_film(const std::string& path);
  std::string render_title(const std::string& path) const;

  const ViewerSetup& setup_;
  Editor& editor_;
  ViewerServices& services_;
  StoredPreferences& preferences_;
  Step on_opened_;
  std::function<void(Scene&)> adjust_shown_;
  FileLocator locator_;

  Origin origin_;
  History history_;
  bool has_scene_ = false;
  bool editing_ = false;
  bool has_quit_ = false;
  std::exception_ptr first_failure_;
  std::weak_ptr<Task> loading_;
  std::optional<Replaced> replaced_;  ///< Until the scene that replaced it has given a picture.
  std::weak_ptr<Task> rendering_;
  bool was_rendering_ = false;

  FileWatcher watcher_;
  std::set<std::string> watched_files_;
  InputFiles job_inputs_;  ///< What jobs have read for this scene, such as the scores of a heat map.
  InputFiles all_inputs_;
  std::filesystem::file_time_type own_file_time_;  ///< When it was last read or written from here.
  bool saving_ = false;
  bool imports_changed_ = false;
  bool own_file_changed_ = false;

  std::shared_ptr<Autosave> autosave_;
  bool autosaving_ = false;
  uint64_t autosaved_version_ = 0;
  std::optional<Stopwatch> since_first_unkept_edit_;
  bool autosave_failed_ = false;
};

}  // namespace glimmer::viewer
