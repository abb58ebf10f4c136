#pragma once

#include <string>
#include <vector>

#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// An opened scene, and what opening it found.
struct Document {
  Scene scene;
  SceneSummary summary;
  Bounds subject;  ///< What framing shows, and what sets the speed of flight.
  std::vector<std::string> warnings;
  double load_ms = 0.0;
};

}  // namespace glimmer::viewer
