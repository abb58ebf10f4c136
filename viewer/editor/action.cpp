#include "viewer/editor/action.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace glimmer::viewer {
namespace {

struct NamedKey {
  int key;
  const char* name;
};

constexpr auto kNamedKeys = std::to_array<NamedKey>({{GLFW_KEY_SPACE, "Space"},
                                                     {GLFW_KEY_ESCAPE, "Esc"},
                                                     {GLFW_KEY_ENTER, "Enter"},
                                                     {GLFW_KEY_TAB, "Tab"},
                                                     {GLFW_KEY_BACKSPACE, "Backspace"},
                                                     {GLFW_KEY_DELETE, "Delete"},
                                                     {GLFW_KEY_LEFT, "Left"},
                                                     {GLFW_KEY_RIGHT, "Right"},
                                                     {GLFW_KEY_HOME, "Home"},
                                                     {GLFW_KEY_END, "End"},
                                                     {GLFW_KEY_PAGE_UP, "Page Up"},
                                                     {GLFW_KEY_PAGE_DOWN, "Page Down"},
                                                     {GLFW_KEY_KP_DECIMAL, "Pad ."}});

std::string key_name(int key) {
  for (const NamedKey& named : kNamedKeys) {
    if (named.key == key) return named.name;
  }
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F25) return 'F' + std::to_string(key - GLFW_KEY_F1 + 1);
  if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) return "Pad " + std::to_string(key - GLFW_KEY_KP_0);
  return {static_cast<char>(key)};  // GLFW's printable keys are their ASCII codes.
}

}  // namespace

const Action& find_action(const Actions& actions, std::string_view name) {
  const auto found = std::ranges::find_if(actions, [&](const Action& action) { return action.name == name; });
  if (found == actions.end()) throw std::logic_error("there is no action '" + std::string(name) + "'");
  return *found;
}

std::string shortcut_name(const Shortcut& shortcut) {
  if (shortcut.key == 0) return {};
  return std::string(shortcut.control ? "Ctrl+" : "") + (shortcut.shift ? "Shift+" : "") +
         key_name(shortcut.key);
}

}  // namespace glimmer::viewer
