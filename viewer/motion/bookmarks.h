#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// Keeps the view in use among the scene's cameras, and returns its index.
uint32_t add_bookmark(Scene& scene);

/// Adds a number to a name that another camera has, so that --camera can tell them apart.
void rename_bookmark(Scene& scene, uint32_t bookmark, const std::string& name);

void remove_bookmark(Scene& scene, uint32_t bookmark);

}  // namespace glimmer::viewer
