#pragma once

#include <array>

#include "viewer/editor/services.h"

namespace glimmer::viewer {

/// A file dialog inside the window. A path can be typed as soon as it opens.
class FileBrowser {
 public:
  void open(FileRequest request);
  /// Returns the path, once, when the user has chosen one.
  std::optional<std::string> draw();

 private:
  std::optional<FileRequest> request_;
  std::array<char, 4096> name_{};
};

}  // namespace glimmer::viewer
