#pragma once

#include <filesystem>

#include "viewer/app/preferences.h"
#include "viewer/app/viewer.h"
#include "viewer/editor/editor.h"
#include "viewer/editor/history.h"

namespace glimmer::viewer {

/// Where a document comes from, and how to read it again.
struct DocumentSource {
  std::string location;  ///< An absolute path, or a built-in scene's name.
  SceneLoader load;

  bool is_file() const { return location.starts_with('/'); }
  std::string name() const { return std::filesystem::path(location).filename(); }
};

/// Knows where the editor's document came from, and keeps its undo history.
class OpenDocument {
 public:
  using FileTime = std::filesystem::file_time_type;

  /// All that opening another document replaces.
  struct Snapshot {
    DocumentSource source;
    Document document;
    History history;
    FileTime synced_time;
  };

  OpenDocument(const ViewerSetup& setup, Editor& editor, StoredPreferences& preferences)
      : setup_(setup), editor_(editor), preferences_(preferences) {}

  /// The source for a file or a built-in scene. The options of the command line do not apply to it.
  DocumentSource source_at(const std::string& location) const;

  /// Gives the editor this document, with an empty history.
  void open(const DocumentSource& source, const Document& document);
  Snapshot snapshot() const;
  void restore(Snapshot snapshot);

  /// False until the first document has been opened.
  bool is_open() const { return is_open_; }
  const DocumentSource& source() const { return source_; }
  std::string name() const { return source_.name(); }
  /// Whether it comes from a .glimmer file, which Save can replace.
  bool has_own_file() const;
  /// The document's name with `ending` in place of its extension.
  std::string suggested_name(const char* ending) const;
  Document to_save() const;

  History& history() { return history_; }
  bool unsaved() const { return history_.unsaved(); }
  /// Ends an undo step, if the document has been edited since the last one.
  void commit() { history_.commit(editor_.document); }
  /// Also ends a recording that is under way, so that it can be saved.
  void finish_edits();

  /// The document now comes from `path`, to which this version of its history was written.
  void mark_saved(const std::string& path, uint64_t version);
  /// The document was read from an autosave, which was written at `autosave_time`.
  void mark_recovered(FileTime autosave_time);
  /// The document equals its file as that was at `time`.
  void mark_synced(FileTime time) { synced_time_ = time; }

  /// When its file was last modified.
  FileTime file_time() const;
  /// Whether another program has written its file since it was last read or saved here.
  bool changed_on_disk() const { return file_time() != synced_time_; }

 private:
  void set_source(DocumentSource source);

  const ViewerSetup& setup_;
  Editor& editor_;
  StoredPreferences& preferences_;
  bool is_open_ = false;
  DocumentSource source_;
  History history_;
  FileTime synced_time_;
};

}  // namespace glimmer::viewer
