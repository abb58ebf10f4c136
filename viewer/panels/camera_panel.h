#pragma once

#include "glimmer/scene/camera.h"

namespace glimmer::viewer {

void camera_panel(Camera& camera);

}  // namespace glimmer::viewer
