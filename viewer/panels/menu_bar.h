#pragma once

#include <string_view>

#include "viewer/editor/toolbox.h"

namespace glimmer::viewer {

const char* menu_name(Menu menu);

/// Returns what the user has chosen to do, if anything.
std::function<void()> menu_bar(const Layout& layout, Toolbox& toolbox, std::string_view caption);

}  // namespace glimmer::viewer
