#pragma once

#include "dice.h"
#include "glimmer/scene/scene_builder.h"

namespace glimmer::training {

// Each adds a random material, with textures of its own, and returns its index.
uint32_t add_wall_material(SceneBuilder& builder, Dice& dice);
uint32_t add_object_material(SceneBuilder& builder, Dice& dice);
uint32_t add_leaf_material(SceneBuilder& builder, Dice& dice);

}  // namespace glimmer::training
