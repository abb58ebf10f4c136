#pragma once

#include <map>
#include <stop_token>

#include "glimmer/engine/renderer.h"

namespace glimmer {

/// Auto-exposure for a film. It meters small renders at fixed times and blends them, so that a frame's
/// exposure changes smoothly and does not depend on which other frames this process renders.
class SteadyExposure {
 public:
  /// Both must outlive it.
  SteadyExposure(const Scene& scene, Renderer& renderer);

  /// In stops. It may leave the renderer with another scene. Once stopped, it returns nothing of use.
  float at(float time, const std::stop_token& stop);

 private:
  float reading(float time, const std::stop_token& stop);

  const Scene& scene_;
  Renderer& renderer_;
  float duration_;
  std::map<float, float> readings_;
};

}  // namespace glimmer
