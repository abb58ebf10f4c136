// The table of commands, from which the menus, the shortcuts and the list of keys are all made.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "viewer/window/input.h"

namespace glimmer::viewer {

/// From the left. One that has nothing in it is not shown.
enum class Menu : uint8_t { File, Edit, Add, Object, Material, Camera, Timeline, View, Help };

struct Shortcut {
  int key = 0;  ///< A GLFW_KEY, or 0 for none.
  bool control = false;
  bool shift = false;

  bool matches(const InputEvent& press) const {
    return key == press.code && control == press.control && shift == press.shift;
  }
};

/// Such as "Ctrl+Shift+S"; empty for none.
std::string shortcut_name(const Shortcut& shortcut);

struct Action {
  Menu menu = Menu::Edit;
  const char* name = "";
  Shortcut shortcut;
  std::function<void()> run;      ///< What it throws is announced.
  std::function<bool()> enabled;  ///< If empty, it always is.
  std::function<bool()> checked;  ///< For a switch.
  Shortcut alternative;
  bool starts_group = false;  ///< Its menu has a line above it.
  /// If it is set, the action is a submenu, and this draws its items.
  std::function<void()> submenu;

  bool is_enabled() const { return !enabled || enabled(); }
};

using Actions = std::vector<Action>;

/// For the list of keys: a use of the mouse or of held keys, which no action describes.
struct Gesture {
  const char* input = "";
  const char* effect = "";
};

}  // namespace glimmer::viewer
