#pragma once

#include <optional>

#include "glimmer/accel/bvh/bvh_view.h"
#include "glimmer/accel/tracer.h"
#include "glimmer/integrator/backdrop_view.h"
#include "glimmer/integrator/light_paths/casters.h"
#include "glimmer/integrator/past_frame.h"
#include "glimmer/scene/settings.h"
#include "glimmer/shading/caustics.h"
#include "glimmer/shading/interior.h"
#include "glimmer/shading/lights/lights.h"

namespace glimmer {

/// What a scene has that costs its paths extra work.
struct SceneFeatures {
  bool media = false;  ///< In solids, or as instances of their own.
  bool solids = false;
  bool clear_surfaces = false;
  bool culling = false;  ///< Some material is single-sided.
  bool shapes = false;
  bool splats = false;
  bool only_splats = false;
  /// It has what the plain shader lacks: voxels, scans, visibility switches, or lamps with placed textures.
  bool general = false;
  bool textures = false;  ///< Images or procedures.
  bool placed_textures = false;
  bool placed_cutouts = false;
  float densest_medium = 0.0f;  ///< The highest extinction of any material.
};

/// Everything that paths meet, as kernels see it.
struct World {
  SceneView scene;
  MediaView media;
  Lights lights;
  BackdropView backdrop;
  SceneFeatures has;
  Interior around_camera;
  CausticSplit caustics;
  Casters casters;
};

/// What sets a frame of a moving picture apart from a still.
struct FrameSetup {
  /// With it, the first sample of every pixel lies this far from its centre, so that they form a grid.
  std::optional<Vec2> jitter;
  PastFrame past;
};

/// One of several cameras that share a film.
struct StackedView {
  CameraRays camera;
  Interior around_camera;
};

/// Everything that decides a film's samples.
struct RenderSetup {
  Tracer& tracer;
  World world;
  CameraRays camera;
  PathSettings settings;
  uint32_t skipped_samples = 0;  ///< Those before the film's first, which are left to other renders.
  uint32_t shown_height = 1;     ///< Of the picture that is made of the film, which may have more pixels.
  FrameSetup frame;
  std::span<const StackedView> views;  ///< On the device. If there are any, they take the camera's place.

  BounceLimits bounce_limits() const {
    const BounceLimits limits = settings.bounce_limits();
    return {limits.opaque, world.has.clear_surfaces ? limits.total : limits.opaque};
  }
};

}  // namespace glimmer
