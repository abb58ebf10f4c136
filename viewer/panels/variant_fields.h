#pragma once

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

/// Chooses, renames and deletes the scene's variants. It draws nothing if there are none.
void variant_fields(Editor& editor);

/// Adds a variant with its own copies of the selected objects' materials, or else of the selected material.
void make_variant(Editor& editor);

}  // namespace glimmer::viewer
