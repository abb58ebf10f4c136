#pragma once

#include "dice.h"
#include "glimmer/scene/geometry.h"

namespace glimmer::training {

// Each is about one unit across, and centred on the origin.
Mesh make_random_object(Dice& dice);
Mesh make_foliage(Dice& dice);
Mesh make_column(Dice& dice);
/// It runs along x, with its back to +z.
Mesh make_moulding(Dice& dice);
/// Parallel bars in the plane of x and y, as in a blind or a railing.
Mesh make_slats(Dice& dice);

}  // namespace glimmer::training
