#pragma once

#include <string>
#include <vector>

namespace glimmer::viewer {

/// What a file dialog is to ask for.
struct FileRequest {
  std::string title;
  std::vector<std::string> extensions;  ///< Such as ".png". A name to save as gets the first if it has none.
  std::string save_as;                  ///< The name to suggest. Empty to choose a file that exists.
};

}  // namespace glimmer::viewer
