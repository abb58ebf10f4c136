#pragma once

#include <string_view>

#include "viewer/editor/action.h"
#include "viewer/editor/layout.h"

namespace glimmer::viewer {

const char* menu_name(Menu menu);

struct MenuState {
  bool is_open = false;
  std::function<void()> chosen;  ///< What the user has chosen to do, if anything.
};

MenuState menu_bar(const Layout& layout, const Actions& actions, std::string_view caption);

/// Opens at the pointer if `opens`. It has what can be done to the selection, or else what can be added.
MenuState context_menu(const Actions& actions, bool opens, bool has_selection);

}  // namespace glimmer::viewer
