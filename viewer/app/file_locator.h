#pragma once

#include "glimmer/io/input_files.h"
#include "viewer/app/viewer_services.h"
#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// Asks the user where the scene's missing files have gone.
class FileLocator {
 public:
  using Step = std::function<void()>;
  using Reread = std::function<OpenedScene(const Document&)>;
  /// Makes what `reread` returns the document, as an edit, and then goes on.
  using Relink = std::function<void(const Reread& reread, const Step& then)>;

  FileLocator(Editor& editor, ViewerServices& services, Relink relink)
      : editor_(editor), services_(services), relink_(std::move(relink)) {}

  /// For a scene that has just been opened. It asks only about imports, without which the scene is not
  /// itself.
  void begin_scene();

  /// Looks for all that is missing now, and asks about one file after another.
  void ask_about_all();

  /// The files that the user has chosen to save the scene without.
  const FileSet& accepted() const { return accepted_; }
  /// Calls `save` again once the user has located a file, or has accepted the lack of them all.
  void ask_before_saving(const std::vector<MissingFile>& missing, const Step& save);

  /// For as long as an import is missing.
  std::optional<Notice> notice() const;

 private:
  void ask_about(const std::vector<MissingFile>& missing);
  void ask_about_the_rest(const std::string& if_none);
  void locate(const MissingFile& file, const Step& then);

  Editor& editor_;
  ViewerServices& services_;
  Relink relink_;
  FileSet accepted_;
};

}  // namespace glimmer::viewer
