// Making and editing a scene's material variants.
#pragma once

#include <span>

#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// The last variant whose materials every node has, or kNone.
uint32_t active_variant(const Scene& scene);

/// Gives the material to these nodes and all below them, but for labels and sections that are not among them.
/// The active variant takes up the change, and the others keep what they had.
void assign_material(Scene& scene, std::span<const uint32_t> nodes, uint32_t material);

/// Adds a variant and makes it the active one. It has copies of these materials, so that editing them changes
/// it alone. If no variant holds the present look, one is added for that first.
void add_variant(Scene& scene, std::span<const uint32_t> materials);

/// If it was the active one, the first that is left takes over.
void remove_variant(Scene& scene, uint32_t variant);

/// Whether any variant but the active one uses the material.
bool is_in_other_variant(const Scene& scene, uint32_t material);

}  // namespace glimmer::viewer
