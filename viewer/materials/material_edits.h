// What the materials panel does to a scene. Materials and textures are only ever added at the end of their
// lists, which saving relies on.
#pragma once

#include "glimmer/scene/color_ramp.h"
#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// Whether the field's texture holds colours, and so is read as sRGB. Others hold plain numbers.
bool takes_color_texture(const MaterialField& field);

/// Puts a texture in the field's slot, in the colour space that the slot needs. One that replaces another
/// is laid out as that was. A first one resets the value that it multiplies, so that it shows as it is.
void set_texture(Scene& scene, uint32_t material, const MaterialField& field, Texture texture);

/// The index of an equal texture, which is added if there is none.
uint32_t find_or_add_texture(Scene& scene, const Texture& texture);

/// Gives the material to a node and to all below it.
void assign_material(Scene& scene, uint32_t node, uint32_t material);

/// Adds a copy under a name of its own, and returns it.
uint32_t duplicate_material(Scene& scene, uint32_t material);

/// A material's look, apart from any scene.
struct CopiedMaterial {
  MaterialParameters parameters;
  SharedVector<Texture> textures;
};

CopiedMaterial copy_material(const Scene& scene, uint32_t material);
/// The material keeps its name.
void paste_material(Scene& scene, uint32_t material, const CopiedMaterial& copied);

/// Whether every node has the material that the variant gives it.
bool is_variant_active(const Scene& scene, uint32_t variant);

/// What a medium needs to know of the objects that wear it.
struct MaterialUsers {
  float size = 0.0f;           ///< The mean side of the largest one's box.
  float highest_value = 0.0f;  ///< Of those that are grids; zero if none is.
};

MaterialUsers material_users(const Scene& scene, uint32_t material);

/// The new stop has what the ramp had there. Returns its index, or kNone if the ramp is full.
uint32_t add_stop(ColorRamp& ramp, float position);

/// It may pass others. Returns its new index.
uint32_t move_stop(ColorRamp& ramp, uint32_t index, float position);

void remove_stop(ColorRamp& ramp, uint32_t index);

}  // namespace glimmer::viewer
