#pragma once

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// The fields of the light that a node carries or, if it has none, of its material's emission.
void light_fields(Editor& editor, uint32_t node);

}  // namespace glimmer::viewer
