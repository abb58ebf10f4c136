// The steps from a Description to the scene.
#pragma once

#include "glimmer/io/pbrt/description.h"

namespace glimmer::pbrt {

class Media;

/// Adds the shapes and object instances, with their materials, area lights and media.
void add_shapes(const Description& description, Media& media, Import& import);

/// Adds the lights that have a place or a direction.
void add_lights(const Description& description, Import& import);

/// Adds the infinite ones.
void add_environment(const Description& description, Import& import);

/// Sets the film, the path settings and the camera. It follows add_shapes.
void apply_options(const Description& description, Import& import);

/// Warns of a statement's parameters that nothing has read.
void report_unread(const Statement& statement, Import& import);

/// Warns that a statement, such as `Shape "curve"`, is not shown as pbrt would show it.
void report_substitute(const Statement& statement, std::string_view kind, std::string_view outcome,
                       Import& import);

}  // namespace glimmer::pbrt
