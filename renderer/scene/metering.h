#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer {

/// The radiance of a white card that is turned to each punctual light: its median over the scene's objects.
/// Shadows are not considered.
float meter_punctual_lights(const Scene& scene);

/// Gives a model the default sky. If it has lights of its own, the sky gives way to them, and the exposure is
/// lowered if they would burn it out.
void light_model(Scene& scene);

}  // namespace glimmer
