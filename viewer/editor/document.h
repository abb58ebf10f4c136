#pragma once

#include <string>
#include <vector>

#include "glimmer/io/glimmer/scene_file.h"

namespace glimmer::viewer {

/// An opened scene, and what opening it found.
struct Document {
  Scene scene;
  SceneSummary summary;
  Bounds subject;  ///< What framing shows, and what sets the speed of flight.
  std::vector<std::string> warnings;
  double load_ms = 0.0;
  Provenance provenance;  ///< What saving compares the scene with.
};

}  // namespace glimmer::viewer
