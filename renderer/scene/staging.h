#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer {

/// Stands a model on a soft shadow in the studio, before a plain background from which it stands out. It is
/// for one that light_model() has lit, and keeps that balance with the model's own lights.
void stage_model(Scene& scene);

}  // namespace glimmer
