#pragma once

#include "dice.h"
#include "glimmer/scene/scene.h"

namespace glimmer::training {

struct RandomScene {
  Scene scene;
  Bounds room;                    ///< Where a camera may stand.
  std::vector<uint32_t> objects;  ///< The nodes that may be looked at, moved and edited.
};

/// A cluttered room, courtyard or open place, in metres.
RandomScene make_random_scene(Dice& dice);

}  // namespace glimmer::training
