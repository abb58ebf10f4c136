// The scenes that are built into the program: the files in assets/.
#pragma once

#include <span>
#include <string_view>

#include "glimmer/scene/scene.h"

namespace glimmer {

struct SampleScene {
  std::string_view name;  ///< As typed on the command line.
  std::string_view description;
  Scene (*make)();
};

/// The first is the one that the viewer opens by default.
std::span<const SampleScene> sample_scenes();

/// Null if there is none of that name.
const SampleScene* find_sample_scene(std::string_view name);

Scene make_showcase();
Scene make_cornell_box();
Scene make_sphere_field();
Scene make_island();
Scene make_cloud();
Scene make_pool();

/// A scene that has only materials, each named "Group: Name".
Scene make_material_library();

}  // namespace glimmer
