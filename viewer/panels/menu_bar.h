#pragma once

#include <string_view>

#include "viewer/editor/toolbox.h"

namespace glimmer::viewer {

const char* menu_name(Menu menu);

struct MenuState {
  bool is_open = false;
  std::function<void()> chosen;  ///< What the user has chosen to do, if anything.
};

MenuState menu_bar(const Layout& layout, Toolbox& toolbox, std::string_view caption);

}  // namespace glimmer::viewer
