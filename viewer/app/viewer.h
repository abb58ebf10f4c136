#pragma once

#include <functional>

#include "glimmer/device/open_device.h"
#include "viewer/app/document.h"
#include "viewer/app/session_stats.h"

namespace glimmer::viewer {

struct ViewerSetup {
  OpenedDevice device;
  DisplayChoice display = DisplayChoice::Auto;
  std::optional<ImageSize> picture_size;
  uint32_t sample_limit = 0;
  std::string scene_name;
  /// Runs on a thread of its own. What it throws closes the window and is thrown again by run_viewer().
  std::function<Document(ImageSize picture_size)> load;
};

/// Opens the window, and returns once the user has closed it or interrupted the program.
SessionStats run_viewer(const ViewerSetup& setup);

}  // namespace glimmer::viewer
