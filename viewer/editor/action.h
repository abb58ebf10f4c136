// The table of commands, from which the menus, the shortcuts and the list of keys are all made.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "viewer/window/input.h"

namespace glimmer::viewer {

/// The menus, from the left. An empty one is not shown.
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
  std::function<void()> run;      ///< What it throws is posted as an error.
  std::function<bool()> enabled;  ///< If this is empty, the action is always enabled.
  std::function<bool()> checked;  ///< It is set for an action that toggles something.
  Shortcut alternative;
  bool starts_group = false;  ///< The menu has a separator above it.
  /// If it is set, the action is a submenu, and this draws its items.
  std::function<void()> submenu;
  /// If it is set, a menu shows this in place of the name.
  std::function<std::string()> label;

  bool is_enabled() const { return !enabled || enabled(); }
};

using Actions = std::vector<Action>;

/// Throws std::logic_error if there is none of that name, so that renaming one cannot go unnoticed.
const Action& find_action(const Actions& actions, std::string_view name);

/// A use of the mouse or of held keys. It is not an action, but the list of keys shows it too.
struct Gesture {
  const char* input = "";
  const char* effect = "";
};

}  // namespace glimmer::viewer
