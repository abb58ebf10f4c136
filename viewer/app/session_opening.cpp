#include <algorithm>
#include <utility>

#include "glimmer/io/paths.h"
#include "glimmer/scene/origin.h"
#include "glimmer/scene/subject.h"
#include "viewer/app/session.h"
#include "viewer/editor/viewport.h"
#include "viewer/panels/environment_panel.h"
#include "viewer/system/console.h"
#include "viewer/system/user_folders.h"

namespace glimmer::viewer {
namespace {

namespace fs = std::filesystem;

bool is_environment_map(const std::string& path) {
  return std::ranges::count(environment_map_request().extensions, lowercase_extension(path)) > 0;
}

std::string file_name(const std::string& path) { return fs::path(path).filename(); }

}  // namespace

Session::Reading Session::read_observed(Task& task, const std::function<Document()>& read) {
  Reading reading;
  reading.files = files_read_by([&] { reading.document = read(); }, &task);
  return reading;
}

void Session::start() {
  const Origin origin{setup_.scene, setup_.load};
  loading_ = services_.run_task(
      "Loading " + file_name(origin.source), [this, origin, size = framing_size()](Task& task) -> Step {
        try {
          return [this, origin, reading = read_observed(task, [&] { return origin.load(size); })] {
            adopt(origin, reading);
          };
        } catch (...) {
          return [this, error = std::current_exception()] { first_failure_ = error; };
        }
      });
  offer_recovery();
}

/// The timeline and the output's frame belong to the scene that is leaving, so neither counts. A timeline
/// that the new scene brings makes the picture wider for its height, which crops nothing.
ImageSize Session::framing_size() const {
  const ImageSize viewport = editor_.layout.viewport_with_timeline();
  return viewport.pixel_count() > 0 ? viewport : OutputSettings().size;
}

Session::Origin Session::origin_of(const std::string& source) const {
  return {source, std::bind_front(setup_.load_another, source)};
}

void Session::take_dropped(const std::vector<std::string>& paths) {
  std::vector<std::string> scenes;
  std::string map;
  for (const std::string& path : paths)
    (is_environment_map(path) ? map : scenes.emplace_back()) = fs::absolute(path);

  const auto light = [this, map] {
    if (!map.empty()) load_environment_map(editor_, map);
  };
  if (scenes.empty()) return has_scene_ ? light() : services_.announce(Tone::Warning, "Open a scene first");
  open(scenes.front(), [this, light, others = std::vector(scenes.begin() + 1, scenes.end())] {
    light();
    if (!others.empty()) add(others);
  });
}

void Session::open(const std::string& source, const Step& then) {
  before_dropping_work([this, source, then] { load(origin_of(source), then); });
}

void Session::load(const Origin& origin, const Step& then) {
  const auto work = [this, origin, then, size = framing_size(), version = history_.version()](Task& task) {
    const Step use = [this, origin, then, reading = read_observed(task, [&] { return origin.load(size); })] {
      adopt(origin, reading);
      if (then) then();
    };
    return [this, use, version] {
      finish_edits();
      if (history_.version() == version) return use();
      before_dropping_work(use);  // The old scene was edited while this one loaded.
    };
  };
  cancel(loading_);
  loading_ = services_.run_task("Loading " + file_name(origin.source), work);
}

void Session::adopt(const Origin& origin, const Reading& reading) {
  if (has_scene_ && !replaced_) {
    replaced_ =
        Replaced{origin_, editor_.document, editor_.first_view, history_, watched_files_, own_file_time_};
  }
  discard_autosave();
  origin_ = origin;
  has_scene_ = true;
  editor_.document = reading.document;
  editor_.first_view = reading.document.scene.camera;
  history_.reset(editor_.document);
  for (const std::string& warning : reading.document.warnings) say("warning: " + warning);
  settle_in(reading.files);
  announce_doubts();
  locator_.begin_scene();
}

void Session::judge_new_scene() {
  const Viewport& viewport = services_.viewport();
  if (!replaced_ || !viewport.has_tried_scene()) return;
  Replaced replaced = *std::exchange(replaced_, std::nullopt);
  const Setback setback = viewport.setback();
  if (setback.kind != Setback::Kind::EarlierScene && setback.kind != Setback::Kind::Halted) return;
  history_.commit(editor_.document);
  if (unsaved()) return;  // It has edits already, or is recovered work, and must not be lost.
  const std::string refused = name();
  restore(std::move(replaced));
  services_.announce(Tone::Error,
                     "Cannot show " + refused + ": " + setback.cause + ". Back to " + name() + ".");
}

void Session::restore(Replaced replaced) {
  origin_ = std::move(replaced.origin);
  editor_.document = std::move(replaced.document);
  editor_.first_view = replaced.first_view;
  history_ = std::move(replaced.history);
  settle_in({replaced.files.begin(), replaced.files.end()});
  own_file_time_ = replaced.own_file_time;
}

/// Drops what belonged to the last document. `files` are those that this one was read from.
void Session::settle_in(const std::vector<std::string>& files) {
  cancel(loading_);
  editor_.selection.select_node(editor_.scene(), kNone);
  editor_.selection.select_material(0);
  watcher_.clear();
  watched_files_.clear();
  job_inputs_ = {};
  imports_changed_ = own_file_changed_ = saving_ = autosaving_ = false;
  watch(files);
  note_own_file();
  services_.change_scene(origin_.is_file() ? fs::path(origin_.source).parent_path() : "");
  services_.viewport().begin_scene();
  on_opened_();
}

void Session::add(const std::vector<std::string>& paths) {
  const auto group = std::make_shared<uint32_t>();
  const auto add_all = [paths, group](Document& document) {
    const AddedFile added = add_files(document.scene, document.provenance, {paths.begin(), paths.end()});
    document.warnings.insert(document.warnings.end(), added.warnings.begin(), added.warnings.end());
    *group = added.node;
  };
  rework("Adding " + file_name(paths.front()), add_all, [this, group] {
    history_.commit(editor_.document);
    editor_.selection.select_node(editor_.scene(), *group);
    editor_.tab = Tab::Objects;
  });
}

/// Changes a copy of the document beside the window, and starts again if the user has edited it meanwhile.
void Session::rework(const std::string& title, const std::function<void(Document&)>& change,
                     const Step& then) {
  const auto work = [this, title, change, then, before = editor_.document](Task& task) {
    const auto changed = [&] {
      Document document = before;
      change(document);
      document.subject = subject_bounds(document.scene);
      return document;
    };
    return [this, title, change, then, scene = before.scene, reading = read_observed(task, changed)] {
      if (differ_apart_from_view(scene, editor_.scene())) return rework(title, change, then);
      history_.commit(editor_.document);
      editor_.first_view =
          change_origin(editor_.first_view, editor_.scene().origin, reading.document.scene.origin);
      replace_keeping_view(editor_.document, reading.document);
      watch(reading.files);
      then();
    };
  };
  cancel(loading_);
  loading_ = services_.run_task(title, work);
}

void Session::offer_recovery() {
  const std::shared_ptr<Autosave> left = Autosave::find_abandoned(state_folder());
  if (!left) return;
  const std::string source = left->origin();
  const auto recover = [this, left, source] {
    load({source, origin_of(left->scene_file()).load}, [this, left, source] {
      origin_ = origin_of(source);
      watcher_.ignore(left->scene_file());
      // If the file has been saved since the crash, saving must ask before it replaces that.
      std::error_code ignored;
      if (own_file_time_ > last_write_time(std::filesystem::path(left->scene_file()), ignored))
        own_file_time_ = {};
      history_.mark_unsaved();
      autosave_ = left;
      autosaved_version_ = history_.version();
    });
  };
  services_.ask({"Glimmer ended with unsaved work on " + file_name(source) + ". Do you want it back?",
                 {{"Recover", recover}, {"Discard", [left] { left->discard(); }}, {"Not now"}}});
}

}  // namespace glimmer::viewer
