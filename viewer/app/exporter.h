// The ways to write the open document other than saving and rendering it.
#pragma once

#include "viewer/app/open_document.h"

namespace glimmer::viewer {

// These two ask for a name. They also ask before they include a file from outside a model's folder.
void ask_to_export_glb(Editor& editor, const OpenDocument& document);
void ask_to_collect(Editor& editor, const OpenDocument& document);

/// Saves the picture in the window as a numbered PNG in the working folder.
void save_picture(Editor& editor, const OpenDocument& document);

}  // namespace glimmer::viewer
