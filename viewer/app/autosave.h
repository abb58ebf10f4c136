#pragma once

#include <memory>

#include "glimmer/platform/files.h"
#include "viewer/editor/document.h"

namespace glimmer::viewer {

/// A copy of unsaved work, in a folder that is locked for as long as its viewer runs. The system drops the
/// lock however the viewer ends, so a copy without one has been left behind.
class Autosave {
 public:
  /// A new one below `root`. Throws if it cannot be made.
  static std::shared_ptr<Autosave> create(const std::filesystem::path& root);
  /// Takes over the latest that was left behind, if there is one.
  static std::shared_ptr<Autosave> find_abandoned(const std::filesystem::path& root);

  explicit Autosave(std::filesystem::path folder);
  ~Autosave();

  /// `origin` is the scene's file, or a built-in scene's name.
  void write(const Document& document, const std::string& origin) const;
  std::filesystem::path scene_file() const { return folder_ / "scene.glimmer"; }
  std::string origin() const;

  /// It is deleted once nothing uses it, so a write that is under way cannot bring it back.
  void discard() { discarded_ = true; }

 private:
  std::filesystem::path folder_;
  FolderLock lock_;
  bool discarded_ = false;
};

/// For when no autosave can be written. Saves to a new file beside `origin`, or else in the working folder or
/// the temporary one, and returns its path. Throws if none of them takes it.
std::string rescue_work(const Document& document, const std::string& origin);

}  // namespace glimmer::viewer
