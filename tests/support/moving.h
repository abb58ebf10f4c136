// Things that move by formulas, so that where they are at any time can be worked out by hand.
#pragma once

#include "glimmer/scene/rig.h"

namespace glimmer::test {

/// Turns a node that is at `position` about `axis`, counter-clockwise and evenly, over one second.
std::shared_ptr<const NodeAnimation> spinning(Vec3 axis, float degrees, Vec3 position = Vec3(0.0f));

/// A tube of radius 0.2 from y = 0 to 2, with 2 * steps^2 triangles. Over one second its radius doubles, by a
/// morph target, and its second joint turns 90 degrees about z at (0, 1, 0). That joint's weight is y / 2.
std::shared_ptr<const Geometry> make_bending_tube(uint32_t steps);

}  // namespace glimmer::test
