#pragma once

#include "viewer/panels/layout.h"

namespace glimmer::viewer {

/// The mouse and key controls, in the middle of the picture.
void key_list(const Layout& layout);

}  // namespace glimmer::viewer
