// Files that are compiled into the program.
#pragma once

#include <string_view>

namespace glimmer::embedded {

std::string_view picture_vert();
std::string_view picture_frag();
std::string_view gui_vert();
std::string_view gui_frag();
/// Only if GLIMMER_HAS_FONT.
std::string_view gui_font();

}  // namespace glimmer::embedded
