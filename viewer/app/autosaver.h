#pragma once

#include <optional>

#include "viewer/app/autosave.h"
#include "viewer/app/open_document.h"

namespace glimmer::viewer {

/// Keeps an autosave of the open document for as long as it has unsaved edits.
class Autosaver {
 public:
  Autosaver(Editor& editor, OpenDocument& document) : editor_(editor), document_(document) {}

  /// Starts a write in the background, once an edit has gone without an autosave for a few seconds.
  void update();
  /// The time until update() will start a write. It is infinite if there is nothing to write.
  double seconds_until_due() const;

  /// Writes unsaved work at once, so that it outlasts a crash. Returns a message that says where it is, which
  /// is empty if nothing is unsaved. Throws if it cannot be written anywhere.
  std::string save_now();

  /// Goes on with the autosave that the document was recovered from.
  void take_over(std::shared_ptr<Autosave> autosave);
  /// Deletes the autosave.
  void discard();
  /// Also forgets a write for the last document, whose callback will never come.
  void reset();

 private:
  void start_writing();
  void report(const std::string& error);

  Editor& editor_;
  OpenDocument& document_;
  std::shared_ptr<Autosave> autosave_;
  uint64_t written_version_ = 0;
  std::optional<Stopwatch> since_edit_;  ///< It runs from the first edit that the autosave lacks.
  bool writing_ = false;
  bool failed_ = false;
};

}  // namespace glimmer::viewer
