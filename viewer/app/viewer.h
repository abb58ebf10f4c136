#pragma once

#include <functional>

#include "glimmer/device/open_device.h"
#include "glimmer/io/input_files.h"
#include "viewer/editor/document.h"
#include "viewer/editor/session_stats.h"

namespace glimmer::viewer {

/// Loads a scene, on a thread of its own. A scene without a camera is framed for a picture of this size.
using SceneLoader = std::function<Document(ImageSize picture_size)>;

struct ViewerSetup {
  OpenedDevice device;
  DisplayChoice display = DisplayChoice::Auto;
  std::optional<ImageSize> picture_size;
  uint32_t sample_limit = 0;
  std::string scene;  ///< An absolute path, or a built-in scene's name.
  /// Loads that scene. If the first call throws, the window closes and run_viewer() throws the same.
  SceneLoader load;
  /// Loads any other scene. The options of the command line do not apply to those.
  std::function<Document(const std::string& scene, ImageSize picture_size)> load_another;
  std::string stats_file;  ///< The caller will write it, so the window must not.
  bool welcomes = false;   ///< No scene was asked for.
};

struct ViewerOutcome {
  SessionStats stats;
  InputFiles inputs;  ///< All that was read, for any of the scenes that were opened.
};

/// Opens the window, and returns once the user has closed it or interrupted the program.
ViewerOutcome run_viewer(const ViewerSetup& setup);

}  // namespace glimmer::viewer
