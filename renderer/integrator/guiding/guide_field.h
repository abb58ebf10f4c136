// What paths have learned about the light in each part of a scene.
#pragma once

#include "glimmer/integrator/guiding/cell_tree.h"
#include "glimmer/integrator/guiding/histogram.h"

namespace glimmer {

struct alignas(16) CellSummary {
  float radiance;  ///< That a white surface here would reflect, on average.
  float indirect;  ///< The root mean square of what the rest of a path from such a surface brings.
  float share;     ///< Of a diffuse surface's directions, those that should be drawn from the histogram.
};

struct GuideCell {
  DirectionHistogram directions;  ///< Over the octahedral map.
  /// Over two of the numbers with which a light is sampled. It so learns which lights, and which parts of
  /// them and of the sky, can be seen from here, without knowing what kinds of light there are.
  LightHistogram lights;
  CellSummary summary;
};

struct GuideField {
  CellTree tree;
  const GuideCell* cells = nullptr;  ///< Null if paths are not guided.
  float darkest = 0.0f;              ///< No pixel is expected to be darker than this.
  /// One over the relative error at which a ray is just worth its time. The noisier the picture's samples
  /// are, the less a faint ray's noise matters beside theirs.
  float roulette_scale = 0.0f;

  GLIMMER_HD bool is_on() const { return cells != nullptr; }
};

}  // namespace glimmer
