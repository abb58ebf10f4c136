#pragma once

#include "glimmer/scene/environment.h"

namespace glimmer::viewer {

void backdrop_panel(Backdrop& backdrop);

}  // namespace glimmer::viewer
