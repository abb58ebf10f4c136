#pragma once

#include "glimmer/io/load_scene.h"
#include "viewer/cli/command.h"

namespace glimmer::viewer {

/// What the command line says about how to read the scene.
struct LoadChoices {
  LoadOptions options;
  std::string camera;  ///< A name, or a number from 0. Empty for the scene's own view.
};

/// Stores what it reads in the argument, which must outlive it.
OptionGroup load_options(LoadChoices& choices);

}  // namespace glimmer::viewer
