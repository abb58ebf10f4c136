// Two tricks of real-time art that wrap a scene in a surface which is not meant to block its light.
#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer {

/// Finds the outline shells, which are single-sided copies of a model that have been grown a little and
/// turned inside out, and leaves them to the camera alone.
void let_light_through_outlines(Scene& scene);

/// Finds a sky dome, which is a closed or hemispherical surface around everything else, and stops it casting
/// shadows. One that holds lamps is a room, unless it is unlit.
void let_light_through_sky_dome(Scene& scene);

}  // namespace glimmer
