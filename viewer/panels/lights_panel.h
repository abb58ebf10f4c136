#pragma once

#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

/// The scene's point, spot and directional lights. It shows nothing if there are none.
class LightsPanel {
 public:
  void draw(Scene& scene);

 private:
  void draw_list(const SharedVector<PunctualLight>& lights);

  uint32_t selected_ = 0;
};

}  // namespace glimmer::viewer
