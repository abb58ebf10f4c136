// Edits to a scene's materials. Materials and textures are only ever added at the end of their lists, because
// saving relies on that.
#pragma once

#include "glimmer/scene/color_ramp.h"
#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// Whether the field's texture holds colours, and so is read as sRGB. Others hold plain numbers.
bool takes_color_texture(const MaterialField& field);

/// Puts a texture in the field's slot, in the colour space that the slot needs. If it replaces another, it
/// keeps that one's sampling and layout. Otherwise the value that it multiplies is reset to 1, so that the
/// texture shows unchanged.
void set_texture(Scene& scene, uint32_t material, const MaterialField& field, Texture texture);

/// The index of an equal texture, which is added if there is none.
uint32_t find_or_add_texture(Scene& scene, const Texture& texture);

/// `stem`, with a number after it if a material has that name.
std::string unused_material_name(const Scene& scene, const std::string& stem);

/// Adds a copy under a name of its own, and returns it.
uint32_t duplicate_material(Scene& scene, uint32_t material);

/// A material with its own copies of its textures, so that it can be pasted into any scene.
struct CopiedMaterial {
  MaterialParameters parameters;
  SharedVector<Texture> textures;
};

CopiedMaterial copy_material(const Scene& scene, uint32_t material);
/// The material keeps its name.
void paste_material(Scene& scene, uint32_t material, const CopiedMaterial& copied);

/// Facts about the objects that use a material. A medium's density depends on them.
struct MaterialUsers {
  float size = 0.0f;           ///< The mean side of the largest object's bounding box.
  float highest_value = 0.0f;  ///< The highest value in any grid among them, or zero if there is no grid.
  uint32_t largest = kNone;    ///< That object's node.
};

MaterialUsers users_among(const Scene& scene, std::span<const uint32_t> nodes);
MaterialUsers material_users(const Scene& scene, uint32_t material);

/// Adds a stop with the colour and density that the ramp has there. Returns its index, or kNone if the ramp
/// is full.
uint32_t add_stop(ColorRamp& ramp, float position);

/// Moves a stop and keeps the stops in order. Returns its new index.
uint32_t move_stop(ColorRamp& ramp, uint32_t index, float position);

void remove_stop(ColorRamp& ramp, uint32_t index);

}  // namespace glimmer::viewer
