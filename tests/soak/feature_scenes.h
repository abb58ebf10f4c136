// Small scenes that, between them, run every kernel.
#pragma once

#include <array>
#include <cstdlib>

#include "support/files.h"

namespace glimmer::test {

inline constexpr std::array kFeatureScenes = {"triangles.glimmer", "shapes.glimmer",   "instances.glimmer",
                                              "voxels.glimmer",    "surfaces.glimmer", "lights.glimmer",
                                              "motion.glimmer",    "media.glimmer",    "map.glimmer",
                                              "scans.glimmer",     "staged.glimmer",   "caustics.glimmer"};

/// For --device. Where a GPU is required, falling back to the CPU must not pass for a clean run.
inline const char* device_to_use() { return std::getenv("GLIMMER_REQUIRE_CUDA") ? "cuda" : "auto"; }

/// Also writes what they import, and "sky.exr" and "transforms.json".
void write_feature_scenes(const ScratchFolder& folder);

}  // namespace glimmer::test
