#pragma once

#include "glimmer/io/input_files.h"
#include "viewer/app/reloader.h"

namespace glimmer::viewer {

/// Asks the user where the scene's missing files have gone.
class FileLocator {
 public:
  FileLocator(Editor& editor, Reloader& reloader) : editor_(editor), reloader_(reloader) {}

  /// Call it when a scene has been opened. It asks only about missing imports, since the scene can be shown
  /// without its other files.
  void begin_scene();

  /// Looks for all that is missing now, and asks about one file after another.
  void ask_about_all();

  /// The files that the user has chosen to save the scene without.
  const FileSet& accepted() const { return accepted_; }
  /// Calls `save` again once the user has located a file, or has chosen to save without them all.
  void ask_before_saving(const std::vector<MissingFile>& missing, const Callback& save);

  /// Names the missing imports, for as long as there are any.
  std::optional<Notice> notice() const;

 private:
  void ask_about(const std::vector<MissingFile>& missing);
  void ask_about_the_rest(const std::string& if_none);
  void locate(const MissingFile& file, const Callback& then);

  Editor& editor_;
  Reloader& reloader_;
  FileSet accepted_;
};

}  // namespace glimmer::viewer
