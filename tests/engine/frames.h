#pragma once

#include "glimmer/engine/renderer.h"
#include "glimmer/film/film.h"

namespace glimmer::test {

/// Shows scenes one after another, as a window does.
struct Screen : Renderer {
  using Renderer::Renderer;

  FloatImage show(const Scene& scene, float coarseness = 1.0f) {
    set_frame(scene, coarseness, use);
    render();
    return radiance();
  }

  /// Sways the camera by far less than a pixel, so that each frame is a new one.
  FloatImage dwell(Scene& scene, int frames, float coarseness = 1.0f) {
    FloatImage last;
    for (int frame = 0; frame < frames; ++frame) {
      scene.camera.shift.x = scene.camera.shift.x == 0.0f ? 1e-6f : 0.0f;
      last = show(scene, coarseness);
    }
    return last;
  }

  GuidePixel middle_guide() const { return film().guides.pixels.download()[film().size.pixel_count() / 2]; }

  FramesFor use = FramesFor::Window;
};

}  // namespace glimmer::test
