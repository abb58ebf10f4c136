// What the engine tells its callers.
#pragma once

#include <string>

#include "glimmer/math/vector.h"

namespace glimmer {

/// A window's frames go on to converge when the picture rests, and a video's do not.
enum class FramesFor : uint8_t { Window, Video };

/// What an edit made the device redo.
struct SceneUpdate {
  bool restarted = false;  ///< The samples so far were discarded.
  uint32_t materials_uploaded = 0;
  uint32_t instances_uploaded = 0;
  uint32_t geometries_uploaded = 0;
  uint32_t textures_uploaded = 0;
  uint32_t trees_built = 0;  ///< Over primitives; the top level is not one of them.
  bool top_level_built = false;
  bool lights_built = false;
  bool environment_built = false;
  double build_ms = 0.0;  ///< Spent on trees and the top level.
  double total_ms = 0.0;
  bool surfaces_changed = false;  ///< It was more than a change of view.
  uint32_t geometries_deformed = 0;
};

/// Totals since the last restart.
struct RenderStats {
  uint32_t samples = 0;  ///< For each pixel. Adaptive sampling moves some to where the noise is.
  double render_ms = 0.0;
  uint64_t paths = 0;
  uint64_t rays = 0;               ///< Shadow rays included.
  uint64_t nonfinite_samples = 0;  ///< Counted as black. Anything but zero is a fault.
  float noise = kInfinity;         ///< The last reading. It is taken only if the image is to stop at a level.

  double ms_per_sample() const { return samples > 0 ? render_ms / samples : 0.0; }
  double rays_per_path() const { return paths > 0 ? static_cast<double>(rays) / paths : 0.0; }
};

/// How a live picture falls short of the scene that was asked for, and why.
struct Degradation {
  /// From the least grave.
  enum class Kind : uint8_t {
    None,
    Coarser,       ///< For want of memory, it has fewer pixels.
    EarlierScene,  ///< For want of memory, it is of the last scene that fitted, and follows only the view.
    Halted,        ///< The last image stays until a scene comes that can be rendered.
    DeviceFailed,  ///< There will be no more images.
  };

  Kind kind = Kind::None;
  std::string cause;

  explicit operator bool() const { return kind != Kind::None; }
};

/// The surface seen at a point of the picture.
struct Pick {
  uint32_t node = kNone;
  Vec3 position{0.0f};
  Vec3 normal{0.0f, 1.0f, 0.0f};  ///< Geometric, on the side that is seen.
};

}  // namespace glimmer
