#pragma once

#include "viewer/panels/texture_slots.h"

namespace glimmer::viewer {

/// The fields of the selected material, in groups that fold away.
void material_form(Editor& editor, TextureSlots& slots);

}  // namespace glimmer::viewer
