#pragma once

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// The settings of a label or a section, or the size of any other shape; and a way to its material.
void shape_fields(Editor& editor, uint32_t node);

/// The up axis and the unit of the file that a node came from, if it did.
void import_fields(Editor& editor, uint32_t node);

}  // namespace glimmer::viewer
