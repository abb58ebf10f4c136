// Puts procedures and projections on a material, at a size and a place that suit its object.
#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

struct ProcedureStyle {
  const char* name;
  const char* amount;     ///< What that setting means for it.
  float size;             ///< In the real world.
  float telling_repeats;  ///< How many a small picture needs to show what it is.
  float depth;            ///< Of its bump, as a share of its size.
};

const ProcedureStyle& procedure_style(Procedure procedure);

/// Whether the procedure has what the slot reads. Only some give a direction.
bool suits_slot(Procedure procedure, TextureSlot slot);

/// The node's box along the axes of an upright texture, as the placement that covers it once.
TexturePlacement placement_around(const Scene& scene, uint32_t node);

/// `object` is from placement_around. The slot's value is raised if the procedure would not show otherwise.
void set_procedure(MaterialParameters& material, const MaterialField& field, Procedure procedure,
                   const TexturePlacement& object);

/// An image of this aspect comes to cover the object once, and keeps its shape. A procedure keeps its size.
void set_mapping(TextureBinding& binding, Mapping mapping, const TexturePlacement& object, float aspect);

}  // namespace glimmer::viewer
