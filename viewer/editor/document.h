#pragma once

#include <string>
#include <vector>

#include "glimmer/io/glimmer/scene_file.h"

namespace glimmer::viewer {

/// An opened scene, and what was learned while opening it.
struct Document {
  Scene scene;
  SceneSummary summary;
  Bounds subject;  ///< The bounds that framing shows. They also set the speed of flight.
  std::vector<std::string> warnings;
  double load_ms = 0.0;
  /// What the scene's files held. Saving compares the scene with it to find the edits.
  Provenance provenance;
  Camera first_view;  ///< The camera as it was when the scene was opened in the window.
};

}  // namespace glimmer::viewer
