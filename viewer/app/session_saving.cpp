#include <utility>

#include "glimmer/io/atomic_write.h"
#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/io/paths.h"
#include "viewer/app/screenshot.h"
#include "viewer/app/session.h"
#include "viewer/editor/viewport.h"
#include "viewer/system/console.h"
#include "viewer/system/user_folders.h"

namespace glimmer::viewer {
namespace {

namespace fs = std::filesystem;

constexpr double kAutosaveSeconds = 3.0;

/// Why it failed, or nothing.
std::string failure_of(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const std::exception& error) {
    return describe(error);
  }
}

}  // namespace

Document Session::document_to_keep() const {
  Document document = editor_.document;
  document.scene = editor_.player.scene_to_save();
  return document;
}

bool Session::has_own_file() const {
  return origin_.is_file() && lowercase_extension(origin_.source) == ".glimmer";
}

std::string Session::suggested_name(const char* extension) const {
  return shortened_stem(name()) + extension;
}

fs::file_time_type Session::own_file_time() const {
  std::error_code ignored;
  return fs::last_write_time(origin_.source, ignored);
}

void Session::note_own_file() {
  if (!origin_.is_file()) return;
  own_file_time_ = own_file_time();
  watcher_.watch(origin_.source);
  preferences_.change([&](Preferences& preferences) { preferences.add_recent_file(origin_.source); });
}

/// Whatever is under way, a drag or a recording, becomes an edit that can be saved.
void Session::finish_edits() {
  if (editor_.player.recording()) editor_.player.finish_recording();
  if (has_scene_) history_.commit(editor_.document);
}

void Session::before_dropping_work(const Step& proceed) {
  finish_edits();
  if (!unsaved()) return proceed();
  // There may be new edits by the time that it is saved.
  const auto save_first = [this, proceed] { save([this, proceed] { before_dropping_work(proceed); }); };
  services_.ask(
      {"Save the changes to " + name() + "?", {{"Save", save_first}, {"Don't save", proceed}, {"Cancel"}}});
}

void Session::save(const Step& then) {
  if (!has_own_file()) return save_as(then);
  const Step replace = [this, then] { save_to(origin_.source, then); };
  std::error_code ignored;
  if (saving_ || own_file_time() == own_file_time_ || !fs::exists(origin_.source, ignored)) return replace();
  services_.ask({name() + " has been changed by another program. Replace it?",
                 {{"Replace", replace}, {"Save as…", [this, then] { save_as(then); }}, {"Cancel"}}});
}

void Session::save_as(const Step& then) {
  services_.ask_for_file({"Save the scene", {".glimmer"}, suggested_name(".glimmer")},
                         [this, then](const std::string& path) { save_to(path, then); });
}

void Session::save_to(const std::string& path, const Step& then) {
  if (std::exchange(saving_, true))
    return services_.announce(Tone::Warning, "The last save is still under way");
  history_.commit(editor_.document);
  services_.run_job("Saving…", [this, path, then, document = document_to_keep(), version = history_.version(),
                                accepted = locator_.accepted()] {
    std::vector<MissingFile> missing;
    const std::string failure = failure_of([&] {
      missing = find_missing_files(document.scene, document.provenance);
      std::erase_if(missing, [&](const MissingFile& file) { return accepted.contains(file.path); });
      if (missing.empty()) save_scene(path, document.scene, document.provenance);
    });
    return [this, path, then, version, failure, missing] {
      saving_ = false;
      if (!failure.empty()) return services_.announce(Tone::Error, failure);
      if (!missing.empty())
        return locator_.ask_before_saving(missing, [this, path, then] { save_to(path, then); });
      if (has_own_file()) watcher_.ignore(origin_.source);
      origin_ = origin_of(path);
      history_.mark_saved(version);
      note_own_file();
      services_.announce(Tone::News, "Saved " + path);
      if (then) then();
    };
  });
}

/// Every file that the window writes at the user's bidding passes through here first.
void Session::check_outputs(std::vector<fs::path> outputs) const {
  const Document& document = editor_.document;
  const bool is_scene =
      lowercase_extension(outputs.front()) == ".glimmer";  // It may replace the scene's own file.
  InputFiles inputs = (is_scene ? referenced_files : input_files)(document.scene, document.provenance);
  if (!is_scene && origin_.is_file()) inputs.add(origin_.source, InputRole::SceneData);
  inputs.add(job_inputs_);
  inputs.check_outputs(outputs);
  // The statistics meet the inputs when they are written, so that a clash there cannot keep work from being
  // saved.
  outputs.emplace_back(setup_.stats_file);
  InputFiles().check_outputs(outputs);
}

void Session::save_picture() {
  const Picture& picture = services_.viewport().picture();
  if (picture.empty()) return services_.announce(Tone::Warning, "There is no picture to save yet");
  services_.run_job("Saving the picture…", [this, scene_name = name(), pixels = picture.read()] {
    return [this, path = save_screenshot(scene_name, pixels)] {
      services_.announce(Tone::News, "Saved " + path);
    };
  });
}

void Session::keep_autosave() {
  if (!unsaved()) return discard_autosave();
  if (autosaving_ || history_.version() == autosaved_version_) return since_first_unkept_edit_.reset();
  if (!since_first_unkept_edit_) since_first_unkept_edit_.emplace();
  if (seconds_until_due() > 0.0) return;

  since_first_unkept_edit_.reset();
  autosaved_version_ = history_.version();
  const auto complain = [this](const std::string& failure) {
    if (std::exchange(autosave_failed_, !failure.empty()) || failure.empty()) return;
    services_.announce(Tone::Warning, "Cannot autosave: " + failure);
  };
  if (!autosave_) complain(failure_of([&] { autosave_ = Autosave::create(state_folder()); }));
  if (!autosave_) return;
  autosaving_ = true;
  services_.run_job(
      "", [this, complain, copy = autosave_, document = document_to_keep(), source = origin_.source] {
        return [this, complain, failure = failure_of([&] { copy->write(document, source); })] {
          autosaving_ = false;
          complain(failure);
        };
      });
}

void Session::discard_autosave() {
  if (autosave_) std::exchange(autosave_, nullptr)->discard();
  autosaved_version_ = 0;
  since_first_unkept_edit_.reset();
}

double Session::seconds_until_due() const {
  return since_first_unkept_edit_ ? kAutosaveSeconds - since_first_unkept_edit_->seconds() : kInfinity;
}

std::string Session::keep_work_now() {
  services_.finish_jobs();
  finish_edits();
  if (!unsaved()) return {};
  const std::string failure = failure_of([&] {
    if (!autosave_) autosave_ = Autosave::create(state_folder());
    autosave_->write(document_to_keep(), origin_.source);
  });
  if (failure.empty()) return "unsaved work will be offered at the next start";
  say("cannot autosave: " + failure);
  return "unsaved work is in " + rescue_work(document_to_keep(), origin_.source);
}

void Session::end() {
  services_.finish_jobs();
  finish_edits();
  if (has_quit_ || !unsaved()) return discard_autosave();
  say(keep_work_now());
}

}  // namespace glimmer::viewer
