#pragma once

#include <span>

#include "viewer/editor/tool.h"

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

/// ImGui menus of the presets, which apply to the selected material.
void preset_menus(Editor& editor);

}  // namespace glimmer::viewer
