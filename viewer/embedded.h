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
/// Small JPEGs of the built-in scenes.
std::string_view showcase_picture();
std::string_view cornell_box_picture();
std::string_view spheres_picture();
std::string_view island_picture();
std::string_view cloud_picture();
std::string_view pool_picture();

}  // namespace glimmer::embedded
