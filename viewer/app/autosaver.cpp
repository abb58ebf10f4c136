#include "viewer/app/autosaver.h"

#include <utility>

#include "glimmer/platform/system.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {

void Autosaver::update() {
  if (!document_.unsaved()) return discard();
  if (writing_ || document_.history().version() == written_version_) return since_edit_.reset();
  if (!since_edit_) since_edit_.emplace();
  if (seconds_until_due() <= 0.0) start_writing();
}

double Autosaver::seconds_until_due() const {
  constexpr double kDelaySeconds = 3.0;
  return since_edit_ ? kDelaySeconds - since_edit_->seconds() : kInfinity;
}

std::string Autosaver::save_now() {
  editor_.background.finish_jobs();
  document_.finish_edits();
  if (!document_.unsaved()) return {};
  const std::string error = error_from([&] {
    if (!autosave_) autosave_ = Autosave::create(state_folder());
    autosave_->write(document_.to_save(), document_.source().location);
  });
  if (error.empty()) return "unsaved work will be offered at the next start";
  say("cannot autosave: " + error);
  return "unsaved work is in " + rescue_work(document_.to_save(), document_.source().location);
}

void Autosaver::take_over(std::shared_ptr<Autosave> autosave) {
  autosave_ = std::move(autosave);
  written_version_ = document_.history().version();
}

void Autosaver::discard() {
  if (autosave_) std::exchange(autosave_, nullptr)->discard();
  written_version_ = 0;
  since_edit_.reset();
}

void Autosaver::reset() {
  discard();
  writing_ = false;
}

void Autosaver::start_writing() {
  since_edit_.reset();
  written_version_ = document_.history().version();
  if (!autosave_) report(error_from([&] { autosave_ = Autosave::create(state_folder()); }));
  if (!autosave_) return;
  writing_ = true;
  const auto write = [this, autosave = autosave_, document = document_.to_save(),
                      location = document_.source().location] {
    return [this, error = error_from([&] { autosave->write(document, location); })] {
      writing_ = false;
      report(error);
    };
  };
  editor_.background.run_job("", write);
}

/// Only the first of a run of failures is reported, or a full disk would bring a warning after every edit.
void Autosaver::report(const std::string& error) {
  const bool had_failed = std::exchange(failed_, !error.empty());
  if (failed_ && !had_failed) editor_.notifications.warning("Cannot autosave: " + error);
}

}  // namespace glimmer::viewer
