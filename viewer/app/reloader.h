#pragma once

#include "viewer/app/loader.h"

namespace glimmer::viewer {

/// Reads the open document's files again when they change on disk, and keeps the user's edits and view.
class Reloader {
 public:
  /// It runs on another thread, and returns the document's scene as the files now give it.
  using Reread = std::function<OpenedScene(const Document&)>;

  Reloader(Editor& editor, OpenDocument& document, DocumentFiles& files, Loader& loader)
      : editor_(editor), document_(document), files_(files), loader_(loader) {}

  /// Notes which files have changed. They are reloaded at the first call that has `may_reload`.
  void update(bool may_reload);
  /// Forgets the changes to the last document's files.
  void reset() { imports_changed_ = own_file_changed_ = false; }

  /// Reloads the document with other paths for its files. Unlike a plain reload, this leaves it unsaved.
  void relink(const Reread& read, const Callback& then);

 private:
  void reload(bool with_own_file);
  void reread(const Reread& read, const Callback& then);

  Editor& editor_;
  OpenDocument& document_;
  DocumentFiles& files_;
  Loader& loader_;
  bool imports_changed_ = false;
  bool own_file_changed_ = false;
};

/// Posts a warning if loading may have applied an edit to the wrong one of several parts that share a name.
/// Among the other warnings in the status bar, that could go unnoticed.
void warn_of_ambiguous_edits(Editor& editor);

}  // namespace glimmer::viewer
