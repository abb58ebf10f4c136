#pragma once

#include <map>

#include <tiny_obj_loader.h>

#include "glimmer/io/obj/parser.h"

namespace glimmer::obj {

/// Kd, Pr and Pm are negative if the file does not state them. Images' paths start from the model's folder.
using Mtl = tinyobj::material_t;
using Library = std::map<std::string, Mtl>;

/// The members that name an image.
inline constexpr std::array kMaps{&Mtl::diffuse_texname,
                                  &Mtl::alpha_texname,
                                  &Mtl::emissive_texname,
                                  &Mtl::specular_texname,
                                  &Mtl::specular_highlight_texname,
                                  &Mtl::bump_texname,
                                  &Mtl::normal_texname,
                                  &Mtl::displacement_texname,
                                  &Mtl::roughness_texname,
                                  &Mtl::metallic_texname,
                                  &Mtl::sheen_texname};

/// The materials of all the model's MTL files. A file that cannot be read becomes a warning.
Library read_libraries(const Model& model, Import& import);

}  // namespace glimmer::obj
