// Adding and placing labels and section planes.
#pragma once

#include "glimmer/engine/reports.h"
#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

bool is_marking(const Scene& scene, uint32_t node);

/// What a label or a section belongs to. For any other node, and for kNone, it is the same again.
uint32_t surface_owner(const Scene& scene, uint32_t node);

/// Puts an image on the picked object, upright as the camera sees it, with a material of its own. Returns the
/// label.
uint32_t add_label(Scene& scene, const Pick& spot, const Texture& texture);

/// Moves a label to the picked point, and onto that object. Returns its new index.
uint32_t place_label(Scene& scene, uint32_t label, const Pick& spot);

/// Cuts a node and all below it through its middle, and takes away the half that is toward the camera. With
/// kNone it cuts the whole scene. Returns the section.
uint32_t add_section(Scene& scene, uint32_t target);

/// Adds a box that crops the points and splats of a node and of all below it, a little within their bounds.
/// With kNone it is for the whole scene. Returns the box.
uint32_t add_crop(Scene& scene, uint32_t target);

}  // namespace glimmer::viewer
