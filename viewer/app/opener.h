#pragma once

#include "viewer/app/autosaver.h"
#include "viewer/app/loader.h"
#include "viewer/app/saver.h"

namespace glimmer::viewer {

/// Opens scenes in place of the open document, and adds files to it. It asks before it drops unsaved work,
/// and a failure leaves the document as it was.
class Opener {
 public:
  /// `on_replaced` is called whenever another document has replaced the editor's.
  Opener(Editor& editor, OpenDocument& document, DocumentFiles& files, Loader& loader, Saver& saver,
         FileLocator& locator, Callback on_replaced)
      : editor_(editor),
        document_(document),
        files_(files),
        loader_(loader),
        saver_(saver),
        locator_(locator),
        on_replaced_(std::move(on_replaced)) {}

  /// Opens the scene of the command line.
  void open_first(const DocumentSource& source);
  /// Throws what loading that scene threw, if it has failed.
  void throw_if_first_failed() const;

  /// Opens a file or a built-in scene. `then` is called once it is the open document.
  void open(const std::string& location, const Callback& then = {});
  /// Opens the first scene among these, and adds the others to it. An HDR image becomes the environment.
  void open_files(const std::vector<std::string>& paths);
  /// Reads the open document again, without its unsaved edits.
  void revert();
  /// `then` is called with the last file selected.
  void add(const std::vector<std::string>& paths, const Callback& then = {});
  /// The same for one file, which is brought into view if it lands outside.
  void add_in_view(const std::string& path);
  /// Reads an import again in another way, and frames the scene.
  void reinterpret(const ImportOfNode& import);

  /// If an earlier run left unsaved work behind, asks whether to open it. `autosaver` then takes over its
  /// autosave.
  void offer_recovery(Autosaver& autosaver);

  /// Goes back to the previous document if the new one has proved too large for the device. Call it after
  /// each refresh of the viewport.
  void go_back_if_too_large();

 private:
  struct Previous {
    OpenDocument::Snapshot snapshot;
    std::vector<std::string> files;
  };

  void load(const DocumentSource& source, const Callback& then);
  void replace_document(const DocumentSource& source, const LoadedDocument& loaded);
  void begin_document(const std::vector<std::string>& files);

  Editor& editor_;
  OpenDocument& document_;
  DocumentFiles& files_;
  Loader& loader_;
  Saver& saver_;
  FileLocator& locator_;
  Callback on_replaced_;
  std::exception_ptr first_failure_;
  std::optional<Previous> previous_;  ///< It is kept until the document that replaced it has been rendered.
};

}  // namespace glimmer::viewer
