#pragma once

#include <span>

#include "viewer/editor/tool.h"
#include "viewer/materials/presets.h"

namespace glimmer::viewer {

/// A command on the selected material. It is both a menu item and a button of the panel.
struct MaterialCommand {
  const char* name;
  const char* button;
  const char* help;
  Shortcut shortcut;
  bool (*enabled)(const Editor& editor, uint32_t material);
  void (*run)(Editor& editor, uint32_t material);
};

std::span<const MaterialCommand> material_commands();

/// Dresses the selected objects or, if there are none, all that have the selected material.
void use_preset(Editor& editor, const Preset& preset);

}  // namespace glimmer::viewer
