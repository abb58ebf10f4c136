#pragma once

#include <exception>

#include "viewer/app/document_files.h"

namespace glimmer::viewer {

/// A document, and the files that were read to make it.
struct LoadedDocument {
  Document document;
  std::vector<std::string> files;
};

/// Reads documents in the background. Only one load runs at a time, so starting one cancels the last.
class Loader {
 public:
  using OnLoaded = std::function<void(const LoadedDocument&)>;
  using OnFailure = std::function<void(const std::exception_ptr&)>;

  Loader(Editor& editor, OpenDocument& document, DocumentFiles& files)
      : editor_(editor), document_(document), files_(files) {}

  /// Reads a document, and leaves the editor's alone. Without `on_failure`, a failure is posted as an error.
  void load(const DocumentSource& source, const OnLoaded& on_loaded, const OnFailure& on_failure = {});

  /// Makes an edit that reads files, such as adding a model. `change` works on a copy of the editor's
  /// document, which then replaces it. If the user has edited the document meanwhile, it starts again so that
  /// their edit is kept. `then` must commit the result to the history.
  void edit(const std::string& title, const std::function<void(Document&)>& change, const Callback& then);

  bool is_loading() const { return is_running(task_); }
  void cancel() { viewer::cancel(task_); }

  /// The size of picture for which a scene without a camera is framed.
  ImageSize framing_size() const;

 private:
  void start(const std::string& title, const std::function<Document()>& read, const OnLoaded& on_loaded,
             const OnFailure& on_failure);

  Editor& editor_;
  OpenDocument& document_;
  DocumentFiles& files_;
  std::weak_ptr<Task> task_;
};

}  // namespace glimmer::viewer
