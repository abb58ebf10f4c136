// What the command line says about motion. The groups store what they read in the argument, which must
// outlive them.
#pragma once

#include <optional>

#include "glimmer/scene/scene.h"
#include "viewer/cli/command.h"

namespace glimmer::viewer {

struct PlaybackChoices {
  std::optional<float> time;
  std::optional<float> fps;
  std::optional<float> shutter;
  std::string clip;  ///< A name, or a number from 0.
  std::string path;  ///< The same, or "none".
  std::optional<TurntableKind> turntable;
  std::optional<float> turn_seconds;
  bool follows_any_path = false;  ///< A film takes the scene's first path if nothing else moves its camera.

  /// --turn-time alone asks for one too.
  bool wants_turntable() const {
    return turntable ? turntable != TurntableKind::None : turn_seconds.has_value();
  }
};

/// Those that choose a moment of the scene: --time, --clip, --shutter and --fps.
OptionGroup moment_options(PlaybackChoices& choices);
/// The same, and those that move the camera.
OptionGroup motion_options(PlaybackChoices& choices);

/// A camera that has been placed by hand leaves the scene's path. Throws std::invalid_argument, naming the
/// choices, if the scene has no such clip or path, and UsageError if the options conflict.
void apply_playback(const PlaybackChoices& choices, bool camera_is_placed, Scene& scene);

/// The scene at its playback's time, with the camera where that puts it.
Scene current_moment(const Scene& scene);

}  // namespace glimmer::viewer
