#pragma once

#include <string_view>

#include "viewer/editor/action.h"
#include "viewer/panels/layout.h"

namespace glimmer::viewer {

const char* menu_name(Menu menu);

/// `extend` adds items below an open menu's actions. Returns the action that was chosen, if one was.
const Action* menu_bar(const Layout& layout, const Actions& actions, const std::function<void(Menu)>& extend,
                       std::string_view caption);

}  // namespace glimmer::viewer
