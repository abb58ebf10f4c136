#pragma once

#include <memory>

#include "glimmer/platform/files.h"
#include "viewer/editor/document.h"

namespace glimmer::viewer {

/// A copy of unsaved work, in a folder that is locked for as long as its viewer runs. The system releases the
/// lock however the viewer ends, so an unlocked copy has been left behind by an earlier run.
class Autosave {
 public:
  /// Makes a new autosave in a folder below `root`. Throws if that fails.
  static std::shared_ptr<Autosave> create(const std::filesystem::path& root);
  /// Locks and returns the latest autosave that an earlier run left behind, or returns null.
  static std::shared_ptr<Autosave> find_abandoned(const std::filesystem::path& root);

  explicit Autosave(std::filesystem::path folder);
  ~Autosave();

  /// `origin` is the scene's file, or a built-in scene's name.
  void write(const Document& document, const std::string& origin) const;
  std::filesystem::path scene_file() const { return folder_ / "scene.glimmer"; }
  std::string origin() const;

  /// Deletes the folder when the last user lets go of it. Deleting it at once would let a write that is under
  /// way bring it back.
  void discard() { discarded_ = true; }

 private:
  std::filesystem::path folder_;
  FolderLock lock_;
  bool discarded_ = false;
};

/// The last resort when no autosave can be written. It saves to a new file beside `origin`, or else in the
/// working folder or the temporary one, and returns its path. Throws if all of them fail.
std::string rescue_work(const Document& document, const std::string& origin);

}  // namespace glimmer::viewer
