// The older formats do not say what an image's alpha is for, so that is told from its values.
#pragma once

#include <span>

#include "glimmer/io/import/pattern.h"
#include "glimmer/scene/geometry.h"

namespace glimmer {

/// Whether the values are mostly 0 or 1, as those of a cut-out are, and not shades between.
bool is_hard_mask(const Pattern& opacity);

/// Whether a colour map's alpha is a cut-out. It is not if it is zero everywhere, or holds shades such as
/// gloss.
bool is_cutout(const Pattern& alpha);

/// Whether it also makes holes in these meshes. It does not if it is clear only between the charts of an
/// atlas.
bool cuts_holes(const Pattern& alpha, std::span<const Mesh* const> meshes);

}  // namespace glimmer
