#pragma once

#include <set>

#include "glimmer/io/input_files.h"
#include "glimmer/platform/file_watcher.h"
#include "viewer/app/open_document.h"

namespace glimmer::viewer {

/// The files that the open document was read from. It watches them for changes, and keeps outputs from
/// replacing them.
class DocumentFiles {
 public:
  /// The caller of the viewer will write `stats_file`, so no output may go there either.
  DocumentFiles(const Editor& editor, const OpenDocument& document, std::string stats_file);

  /// Forgets the files of the last document, and starts with those of the one that has just been opened.
  void reset(const std::vector<std::string>& files);
  void add(const std::vector<std::string>& files);
  /// Adds files that a job has read. The scene need not name them, as with the scores of a heat map.
  void add_job_inputs(const std::vector<std::string>& files);

  std::vector<std::string> files() const { return {files_.begin(), files_.end()}; }
  /// All that has been read, for this document or an earlier one.
  const InputFiles& all_inputs() const { return all_inputs_; }

  void watch(const std::string& path) { watcher_.watch(path); }
  void stop_watching(const std::string& path) { watcher_.ignore(path); }
  /// The watched files that have changed since the last call.
  std::set<std::string> take_changes() { return watcher_.take_changes(); }

  /// Throws if writing these would replace an input. Every file that the user names for writing is checked
  /// here first.
  void check_outputs(std::vector<std::filesystem::path> outputs) const;

 private:
  const Editor& editor_;
  const OpenDocument& document_;
  std::string stats_file_;
  FileWatcher watcher_;
  std::set<std::string> files_;
  InputFiles job_inputs_;
  InputFiles all_inputs_;
};

}  // namespace glimmer::viewer
