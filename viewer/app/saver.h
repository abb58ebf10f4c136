#pragma once

#include "viewer/app/file_locator.h"

namespace glimmer::viewer {

/// Saves the open document as a .glimmer file, in the background. Each `then` is called only if that
/// succeeds.
class Saver {
 public:
  Saver(Editor& editor, OpenDocument& document, DocumentFiles& files, FileLocator& locator)
      : editor_(editor), document_(document), files_(files), locator_(locator) {}

  /// Saves to the document's own file. It asks first if there is none, or if another program has changed it.
  void save(const Callback& then = {});
  void save_as(const Callback& then = {});

  /// Calls `proceed` at once if nothing is unsaved, and otherwise once the user has saved the work or given
  /// it up.
  void confirm_close(const Callback& proceed);

  bool is_saving() const { return saving_; }
  /// Forgets a save of the last document, whose callback will never come.
  void reset() { saving_ = false; }

 private:
  void save_to(const std::string& path, const Callback& then);

  Editor& editor_;
  OpenDocument& document_;
  DocumentFiles& files_;
  FileLocator& locator_;
  bool saving_ = false;
};

}  // namespace glimmer::viewer
