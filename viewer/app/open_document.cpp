#include "viewer/app/open_document.h"

#include "glimmer/io/files.h"
#include "glimmer/io/paths.h"

namespace glimmer::viewer {

DocumentSource OpenDocument::source_at(const std::string& location) const {
  return {location, std::bind_front(setup_.load_another, location)};
}

void OpenDocument::open(const DocumentSource& source, const Document& document) {
  is_open_ = true;
  set_source(source);
  editor_.document = document;
  editor_.document.first_view = document.scene.camera;
  history_.reset(editor_.document);
}

OpenDocument::Snapshot OpenDocument::snapshot() const {
  return {source_, editor_.document, history_, synced_time_};
}

void OpenDocument::restore(Snapshot snapshot) {
  set_source(std::move(snapshot.source));
  editor_.document = std::move(snapshot.document);
  history_ = std::move(snapshot.history);
  synced_time_ = snapshot.synced_time;
}

bool OpenDocument::has_own_file() const {
  return source_.is_file() && lowercase_extension(source_.location) == ".glimmer";
}

std::string OpenDocument::suggested_name(const char* ending) const { return shortened_stem(name()) + ending; }

Document OpenDocument::to_save() const {
  Document document = editor_.document;
  document.scene = editor_.player.scene_to_save();
  return document;
}

void OpenDocument::finish_edits() {
  if (editor_.player.recording()) editor_.player.finish_recording();
  if (is_open_) commit();
}

void OpenDocument::mark_saved(const std::string& path, uint64_t version) {
  set_source(source_at(path));
  history_.mark_saved(version);
}

void OpenDocument::mark_recovered(FileTime autosave_time) {
  source_ = source_at(source_.location);  // Revert must read the document's own file, and not the autosave.
  // If the file has been saved since the crash, saving must ask before it replaces that newer work.
  if (synced_time_ > autosave_time) synced_time_ = {};
  history_.mark_unsaved();
}

OpenDocument::FileTime OpenDocument::file_time() const {
  std::error_code ignored;
  return std::filesystem::last_write_time(source_.location, ignored);
}

void OpenDocument::set_source(DocumentSource source) {
  source_ = std::move(source);
  if (!source_.is_file()) return;
  synced_time_ = file_time();
  preferences_.change([&](Preferences& preferences) { preferences.add_recent_file(source_.location); });
}

}  // namespace glimmer::viewer
